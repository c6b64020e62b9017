package bm25

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"dsh-tool-search/internal/bm25/glossary"
	"dsh-tool-search/internal/bm25/vectors"
)

// Doc is the searchable text of one tool.
type Doc struct {
	// Name is the host's full name, such as mcp__server__tool.
	Name, Description string
	Parameters        json.RawMessage
	// Keywords are a user's extra search words.
	Keywords []string
}

// Entry is an analysed Doc. It is immutable, so any number of indexes may share it.
type Entry struct {
	name     name
	mentions []mention
	// marked holds places in mentions: of the headline's words, and then of the name's.
	marked []uint16
	vector vectors.Vector
	sketch vectors.Sketch
	// words sketches the tool's first words, of which headline stand in its name and summary.
	words    []vectors.Sketch
	headline int
	// ownWords are the headline's words that the vectors' vocabulary lacks, for correcting a query.
	ownWords []string
	effect   Effect
}

const (
	// aliasWeight is the worth of a run's other reading, and glossWeight that of a translation.
	aliasWeight = 0.7
	glossWeight = 0.7
	// gramLength counts a character and its pair as half a word.
	gramLength = 0.25
	// parametersMeaning is the share of the parameters in a tool's vector, beside 1 for the rest.
	parametersMeaning = 0.4
	// maxSketchedWords bounds the word-by-word comparison.
	maxSketchedWords = 32
)

// Analyse does all the work that depends on one tool alone. It is safe for concurrent use.
func Analyse(doc Doc) *Entry {
	a, l := analysers.Get().(*analyser), lexicons.Get().(*lexicon)
	defer analysers.Put(a)
	defer lexicons.Put(l)
	a.reset(l)

	entry := &Entry{name: parseName(doc.Name)}
	first, rest := splitSummary(doc.Description)
	a.read(serverName, entry.name.server)
	a.read(toolName, entry.name.bare())
	a.read(summary, first)
	entry.headline = len(a.words)
	entry.ownWords, entry.effect = a.ownWords, cmp.Or(effectOfName(a.nameWords), effectOfSummary(first))
	a.read(keywords, strings.Join(doc.Keywords, " "))
	a.read(details, rest)
	readSchema(doc.Parameters, a.read)

	entry.mentions = a.mentions(entry.name.keys())
	entry.words, entry.marked = slices.Clone(a.words), make([]uint16, 0, entry.headline+len(a.nameTerms))
	for _, t := range append(a.wordTerms[:entry.headline], a.nameTerms...) {
		entry.marked = append(entry.marked, uint16(a.terms.find(t)))
	}
	var whole vectors.Sum
	whole.AddDirection(&a.prose, 1)
	whole.AddDirection(&a.parameters, parametersMeaning)
	entry.vector, entry.sketch = whole.Vector(), whole.Sketch()
	return entry
}

// splitSummary cuts a description after its first sentence or line.
func splitSummary(description string) (first, rest string) {
	const shortest, longest = 10, 300
	text := strings.TrimSpace(description)
	for i, r := range clip(text, fields[summary].maxBytes) {
		endsSentence := r == '。' || r == '\n' || (r == '.' || r == '!' || r == '?') && strings.HasPrefix(text[i+1:], " ")
		if i >= shortest && endsSentence || i >= longest && (r == ' ' || r > '\u2e80') {
			return text[:i], text[i:]
		}
	}
	first = clip(text, fields[summary].maxBytes)
	return first, text[len(first):]
}

// analyser gathers what one tool says. Its buffers serve one tool after another.
type analyser struct {
	lexicon *lexicon
	terms   numbering
	// counts has a row for each of terms.
	counts [][fieldCount]float32
	fields [fieldCount]struct {
		bytes, embedded int
		length          float32
	}
	prose, parameters vectors.Sum
	nameTerms         []term
	ownWords          []string
	nameWords         []*word
	words             []vectors.Sketch
	wordTerms         []term
}

var analysers = sync.Pool{New: func() any { return new(analyser) }}

func (a *analyser) reset(l *lexicon) {
	*a = analyser{
		lexicon: l, terms: a.terms, counts: a.counts[:0],
		nameTerms: a.nameTerms[:0], nameWords: a.nameWords[:0], words: a.words[:0], wordTerms: a.wordTerms[:0],
	}
	a.terms.reset()
}

func (a *analyser) read(f field, text string) {
	text = clip(text, fields[f].maxBytes-a.fields[f].bytes)
	a.fields[f].bytes += len(text)
	for run, s := range runs(text) {
		if s == spaced {
			a.readCompound(f, a.lexicon.read(run))
		} else {
			a.readUnspaced(f, foldUnspaced(run, s), s)
		}
	}
}

func (a *analyser) readCompound(f field, c compound) {
	if f == toolName {
		a.nameWords = append(a.nameWords, c.words...)
	}
	for _, w := range c.words {
		if w.stop {
			if f == toolName {
				a.count(f, w.term, 1) // All that who_am_i has.
			}
			continue
		}
		a.fields[f].length++
		a.count(f, w.term, 1)
		a.embed(f, w, 1)
		if f == toolName {
			a.nameTerms = append(a.nameTerms, w.term)
		}
		if f <= summary && len(w.tokens) > 1 && len(w.text) > shortestSlip && !slices.Contains(a.ownWords, w.text) {
			a.ownWords = append(a.ownWords, w.text)
		}
		if f <= toolName && len(w.tokens) > 1 {
			for _, part := range unglue(w.text) {
				a.count(f, a.lexicon.word(part).term, aliasWeight)
			}
		}
	}
	for _, alias := range c.aliases {
		a.count(f, alias, aliasWeight)
	}
}

func (a *analyser) readUnspaced(f field, run string, s script) {
	// The parameters' text is long and weighs little, so it gets neither single characters nor glosses.
	brief := f == parameterText
	for gram, pair := range grams(run) {
		a.fields[f].length += gramLength
		if pair || !brief {
			a.count(f, termOf(gram), 1)
		}
	}
	if s != han || brief {
		return
	}
	for _, piece := range glossary.Segment(run) {
		for _, g := range a.lexicon.glosses(piece) {
			a.count(f, g.term, g.weight*glossWeight)
			a.embed(f, g.word, g.weight)
		}
	}
}

func (a *analyser) count(f field, t term, weight float32) {
	i, isNew := a.terms.add(t)
	if isNew {
		a.counts = append(a.counts, [fieldCount]float32{})
	}
	a.counts[i][f] += weight
}

func (a *analyser) embed(f field, w *word, weight float32) {
	if len(w.tokens) == 0 || a.fields[f].embedded == fields[f].maxEmbedded {
		return
	}
	a.fields[f].embedded++
	sum := &a.prose
	if f >= parameterNames {
		sum = &a.parameters
	}
	w.addTo(sum, weight*fields[f].meaning)
	if f <= parameterNames && len(a.words) < maxSketchedWords {
		a.words, a.wordTerms = append(a.words, w.sketch), append(a.wordTerms, w.term)
	}
}

// mentions applies BM25F to the counts, and adds the keys under which the tool's name is found.
func (a *analyser) mentions(nameKeys []mention) []mention {
	var weights [fieldCount]float32
	for f := range fieldCount {
		weights[f] = fieldWeight(f, a.fields[f].length)
	}
	mentions := make([]mention, 0, len(a.counts)+len(nameKeys))
	for i := range a.counts {
		var total, most float32
		var strongest field
		for f, count := range &a.counts[i] {
			if count == 0 {
				continue
			}
			count *= weights[f]
			total += count
			if count > most && (most == 0 || strongest > summary || field(f) <= summary) {
				most, strongest = count, field(f)
			}
		}
		mentions = append(mentions, newMention(a.terms.terms[i], strongest, saturate(total)))
	}
	return append(mentions, nameKeys...)
}
