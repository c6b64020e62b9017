"""Train the word vectors in internal/bm25/vectors. README.md has the recipe and the credits."""

import argparse
import gzip
import html
import json
import logging
import random
import re
import struct
from collections import Counter
from collections.abc import Container, Iterator
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from scipy.sparse import csr_array

Matrix = NDArray[np.float32]

HERE = Path(__file__).resolve().parent
MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MODEL_AS_ONNX = "Xenova/all-MiniLM-L6-v2"
SEED = 1

GLOSSES = 40_000
EXAMPLES = 8_000
LINES_PER_SERVICE = 30
PHRASE_REPEATS = 4
SUBJECT_PULL = 1.0  # How far a phrase's target moves towards the rest of its line in phrases.txt.

DIMENSIONS = 128
TOKENS = 20_800  # As many as fit in 3 MB.
WHOLE_WORD_COUNT = 8  # A word in this many lines gets a row of its own.
WHITENING = 0.2  # Evens out the axes a little, so that broad topics do not drown details.
# Six bits rank as well as eight, and the package, which holds six binaries, compresses by 4 MB more.
LARGEST_VALUE = 31
COMMON_SHARE = 0.001  # A token with this share of the corpus starts at half length.

EPOCHS = 4
BATCH = 256
RATE = 0.15

# Go must give these texts the vectors that this script does.
REFERENCE_TEXTS = (
    "weather",
    "merge two pdf files into one document",
    "restart the kubernetes pods in s3 region 42",
    "unzipping zyxqwv hyperparameterization",
)

log = logging.getLogger("train")


def split_words(text: str, whole: Container[str] = ()) -> list[str]:
    """Cut text into lower-case words. As in the ranker, camelCase is split unless known whole."""
    words = []
    for run in re.findall(r"[A-Za-z0-9]+", text):
        parts = re.split(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", run)
        words += [run] if run.lower() in whole else parts
    return [word.lower() for word in words if not word.isdigit()]


def word_pieces(word: str, vocabulary: Container[str]) -> list[str]:
    """Cut a word into the longest known tokens, left to right. "##" marks all but the first."""
    pieces: list[str] = []
    while word:
        mark = "##" if pieces else ""
        end = next(n for n in range(len(word), 0, -1) if mark + word[:n] in vocabulary)
        pieces.append(mark + word[:end])
        word = word[end:]
    return pieces


def opening(markup: str, limit: int = 24) -> str:
    """Return the first sentence of an API description as plain text."""
    text = html.unescape(re.sub(r"<[^>]*>", " ", markup))
    return " ".join(re.split(r"(?<=[.!?])\s", text.strip())[0].split()[:limit])


def wordnet_lines(folder: Path, known: Container[str]) -> list[str]:
    """Return "word: gloss" for the senses of known words, and WordNet's example sentences."""
    glosses, examples = [], []
    for part in ("noun", "verb", "adj"):
        senses = {}
        for line in (folder / f"data.{part}").read_text().splitlines():
            if not line.startswith(" "):
                senses[line[:8]] = line.split(" | ")[1]
        for line in (folder / f"index.{part}").read_text().splitlines():
            fields = line.split()
            if line.startswith(" ") or not all(word in known for word in fields[0].split("_")):
                continue
            for offset in fields[-int(fields[2]) :][:2]:
                gloss = opening(senses[offset].split(";")[0], 18)
                glosses.append(f"{fields[0].replace('_', ' ')}: {gloss}")
                examples += [e for e in re.findall(r'"([^"]+)"', senses[offset]) if e.count(" ") > 3]
    chance = random.Random(SEED)
    return chance.sample(glosses, GLOSSES) + chance.sample(sorted(set(examples)), EXAMPLES)


def google_services() -> Iterator[list[str]]:
    """Yield the methods and fields of each API in Google's discovery documents."""

    def methods(resource: dict[str, Any], title: str) -> Iterator[str]:
        for method in resource.get("methods", {}).values():
            name = " ".join(split_words(" ".join(method["id"].split(".")[-2:])))
            yield f"{title} {name}: {opening(method.get('description', ''))}"
        for child in resource.get("resources", {}).values():
            yield from methods(child, title)

    package = distribution("google-api-python-client")
    folder = Path(str(package.locate_file("googleapiclient/discovery_cache/documents")))
    for path in {path.name.split(".")[0]: path for path in sorted(folder.glob("*.*.json"))}.values():
        api = json.loads(path.read_bytes())
        yield list(methods(api, api.get("title", "").removesuffix(" API")))
        yield [
            opening(field.get("description", ""))
            for schema in api.get("schemas", {}).values()
            for field in schema.get("properties", {}).values()
        ]


def aws_services() -> Iterator[list[str]]:
    """Yield the operations of each service that botocore describes."""
    folder = Path(str(distribution("botocore").locate_file("botocore/data")))
    for path in sorted(folder.glob("*/*/service-2.json.gz")):
        operations = json.loads(gzip.decompress(path.read_bytes()))["operations"]
        yield [
            f"{' '.join(split_words(name))}: {opening(operation.get('documentation', ''))}"
            for name, operation in operations.items()
        ]


def api_lines() -> list[str]:
    """Return a few lines of every service, so that the large ones do not drown the rest."""
    chance = random.Random(SEED)
    lines = []
    for service in (*google_services(), *aws_services()):
        usable = sorted({line for line in service if line.count(" ") > 3})
        lines += chance.sample(usable, min(len(usable), LINES_PER_SERVICE))
    return lines


def phrase_groups() -> list[list[str]]:
    """Return each line of phrases.txt: a tool or a subject, then the phrases that point to it."""
    lines = (HERE / "phrases.txt").read_text(encoding="utf-8").splitlines()
    return [line.split(" | ") for line in lines if line and not line.startswith("#")]


def unit(rows: Matrix) -> Matrix:
    """Scale each row to length one."""
    scaled: Matrix = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)
    return scaled


class Teacher:
    """The published sentence model, with its answers kept on disk between runs."""

    def __init__(self, cache: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(hf_hub_download(MODEL_AS_ONNX, "onnx/model.onnx"), options)
        path = hf_hub_download(MODEL, "tokenizer.json")
        self.vocabulary: dict[str, int] = json.loads(Path(path).read_bytes())["model"]["vocab"]
        self.cache = cache
        self.known: dict[str, Matrix] = {}
        if cache.exists():
            with np.load(cache) as saved:
                self.known = dict(zip(json.loads(saved["lines"].tobytes()), saved["vectors"], strict=True))

    def embed(self, lines: list[str]) -> Matrix:
        """Return the model's unit vector for each line."""
        by_length: dict[int, list[tuple[str, list[int]]]] = {}
        for line in sorted(set(lines) - self.known.keys()):
            words = re.findall(r"[a-z0-9]+|[!-~]", line.lower())
            pieces = [piece for word in words for piece in word_pieces(word, self.vocabulary)]
            ids = [self.vocabulary[token] for token in ("[CLS]", *pieces[:126], "[SEP]")]
            by_length.setdefault(len(ids), []).append((line, ids))
        for length, group in sorted(by_length.items()):
            log.info("embedding %d lines of %d tokens", len(group), length)
            for start in range(0, len(group), 32):
                texts, rows = zip(*group[start : start + 32], strict=True)
                batch = np.array(rows, dtype=np.int64)
                feed = {"input_ids": batch, "attention_mask": np.ones_like(batch), "token_type_ids": batch * 0}
                self.known.update(zip(texts, unit(self.session.run(None, feed)[0].mean(axis=1)), strict=True))
        if by_length:
            index = np.frombuffer(json.dumps(list(self.known)).encode(), dtype=np.uint8)
            np.savez(self.cache, lines=index, vectors=np.stack(list(self.known.values())))
        return np.stack([self.known[line] for line in lines])


def choose_tokens(teacher: Teacher, lines: list[str], phrases: list[str]) -> list[str]:
    """Return the model's commonest tokens, and whole words for those that it would cut up."""
    known = [token for token in teacher.vocabulary if re.fullmatch(r"(##)?[a-z0-9]+", token)]
    counts = Counter(word for line in lines for word in set(split_words(line)))
    wanted = {word for line in phrases for word in split_words(line.lower())}
    wanted |= {word for word, count in counts.items() if count >= WHOLE_WORD_COUNT}
    wanted |= {token for token in known if len(token.removeprefix("##")) == 1}
    vocabulary = wanted | set(known)
    used = Counter(piece for word, n in counts.items() for piece in word_pieces(word, vocabulary) * n)
    # The model lists its tokens by their frequency in general text, which this corpus only samples.
    usual = {token: 20000 / (rank + 1) for rank, token in enumerate(known)}
    ranked = sorted(vocabulary, key=lambda t: (t not in wanted, -used[t] - usual.get(t, 0), t))
    return sorted(ranked[:TOKENS])


def tokenise(text: str, rows: dict[str, int]) -> list[int]:
    """Return the rows whose sum is the text's vector."""
    return [rows[piece] for word in split_words(text, rows) for piece in word_pieces(word, rows)]


def fit(table: Matrix, bags: list[list[int]], targets: Matrix) -> None:
    """Raise the cosine between each bag's summed rows and its target, by row-wise Adagrad."""
    chance = np.random.default_rng(SEED)
    history = np.full(len(table), 1e-8, dtype=np.float32)
    for epoch in range(EPOCHS):
        total = 0.0
        for batch in np.array_split(chance.permutation(len(bags)), len(bags) // BATCH):
            rows, columns = np.unique(np.concatenate([bags[i] for i in batch]), return_inverse=True)
            starts = np.cumsum([0] + [len(bags[i]) for i in batch])
            counts = csr_array((np.ones(len(columns), dtype=np.float32), columns, starts))
            sums = counts @ table[rows]
            lengths = np.linalg.norm(sums, axis=1, keepdims=True)
            cosines = (sums / lengths * targets[batch]).sum(axis=1, keepdims=True)
            gradient = counts.T @ ((targets[batch] - cosines * sums / lengths) / lengths)
            history[rows] += (gradient**2).sum(axis=1)
            table[rows] += RATE * gradient / np.sqrt(history[rows])[:, None]
            total += float(cosines.sum())
        log.info("epoch %d: mean cosine %.4f", epoch + 1, total / len(bags))


def projection(targets: Matrix) -> Matrix:
    """Return the map onto the targets' principal axes.

    It ends in a random rotation, which gives every dimension the same spread. That suits one scale
    for a whole row, and lets the ranker estimate a cosine from signs alone.
    """
    spread, axes = np.linalg.eigh(targets.T @ targets)
    principal = axes[:, -DIMENSIONS:] * spread[-DIMENSIONS:] ** -WHITENING
    rotation = np.linalg.qr(np.random.default_rng(SEED).normal(size=(DIMENSIONS, DIMENSIONS)))[0]
    return np.asarray(principal @ rotation, dtype=np.float32)


def train(teacher: Teacher, wordnet: Path) -> tuple[dict[str, int], Matrix]:
    """Return each token's row number, and the table."""
    lines = wordnet_lines(wordnet, teacher.vocabulary) + api_lines()
    groups = phrase_groups()
    phrases = [phrase for group in groups for phrase in group]
    rows = {token: i for i, token in enumerate(choose_tokens(teacher, lines + phrases, phrases))}

    line_vectors = teacher.embed(lines)
    centre = line_vectors.mean(axis=0)
    ends = np.cumsum([len(group) for group in groups])[:-1]
    phrase_targets = [
        unit(group + SUBJECT_PULL * unit(group.sum(axis=0) + group[0]))
        for group in np.split(unit(teacher.embed(phrases) - centre), ends)
    ]
    alone = teacher.embed([token.removeprefix("##") for token in rows])
    alone = unit(alone - alone.mean(axis=0))
    words = [token for token in rows if not token.startswith("##")]

    bags = [tokenise(text, rows) for text in lines + phrases * PHRASE_REPEATS + words]
    targets = np.concatenate(
        [unit(line_vectors - centre), *phrase_targets * PHRASE_REPEATS, alone[[rows[word] for word in words]]]
    )
    targets, bags = targets[[bool(bag) for bag in bags]], [bag for bag in bags if bag]
    axes = projection(targets)
    counts = np.bincount(np.concatenate(bags), minlength=len(rows))
    lengths = COMMON_SHARE / (COMMON_SHARE + counts / counts.sum())
    table = (unit(alone @ axes) * lengths[:, None]).astype(np.float32)
    fit(table, bags, unit(targets @ axes))
    return rows, table


def write(folder: Path, rows: dict[str, int], table: Matrix) -> None:
    """Write the table in the layout that table.go describes, and the vectors that its test expects."""
    scales = (np.abs(table).max(axis=1) / LARGEST_VALUE).astype("<f4")
    values = np.round(table / scales[:, None]).astype(np.int8)
    offsets = np.cumsum([0] + [len(token) for token in rows]).astype("<u4")
    parts = [struct.pack("<I", len(rows)), offsets.tobytes(), scales.tobytes(), values.tobytes()]
    (folder / "table.bin").write_bytes(b"".join(parts) + "".join(rows).encode())

    stored = values * scales[:, None]
    with (folder / "testdata" / "reference.tsv").open("w", encoding="utf-8", newline="\n") as reference:
        for text in REFERENCE_TEXTS:
            vector = stored[tokenise(text, rows)].sum(axis=0)
            print(text, " ".join(f"{value:.5f}" for value in vector), sep="\t", file=reference)


def main() -> None:
    """Train the table and write it into the Go package."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wordnet", type=Path, default="/usr/share/wordnet", help="WordNet 3.0's dict folder")
    parser.add_argument("--cache", type=Path, required=True, help="an .npz file for the model's answers")
    arguments = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)
    rows, table = train(Teacher(arguments.cache), arguments.wordnet)
    write(HERE.parent / "internal" / "bm25" / "vectors", rows, table)


if __name__ == "__main__":
    main()
