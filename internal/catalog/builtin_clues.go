package catalog

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// clue is a word that speaks for a category.
type clue struct {
	word             string
	category, weight int
}

// clueIndex is the vocabulary, arranged for look-up.
type clueIndex struct {
	tools map[string]string
	words map[string]clue
}

var clues = sync.OnceValue(func() clueIndex {
	known := clueIndex{map[string]string{}, map[string]clue{}}
	for _, signs := range vocabulary {
		for tool := range strings.FieldsSeq(signs.tools) {
			known.tools[tool] = signs.category
		}
		for weight, words := range map[int]string{product: signs.products, subject: signs.subjects, hint: signs.hints} {
			for word := range strings.FieldsSeq(words) {
				known.words[word] = clue{word, slices.Index(builtinCategories, signs.category), weight}
			}
		}
	}
	return known
})

// eachClue visits the known words of a text, and says whether each one opens it.
func (x clueIndex) eachClue(text string, visit func(c clue, leading bool)) {
	for at := 0; at < len(text); {
		c, length := x.next(text[at:])
		if c.weight > 0 {
			visit(c, at == 0)
		}
		at += length
	}
}

// next reads the word that opens the text. An unknown one gives the zero clue.
func (x clueIndex) next(text string) (c clue, length int) {
	if text[0] >= utf8.RuneSelf {
		return x.nextChinese(text)
	}
	// GitHub is one word, and so is the GitHub of listGitHubIssues; readFile is two.
	first := humpLength(text)
	if first == 0 {
		return clue{}, 1
	}
	if second := humpLength(text[first:]); second > 0 {
		if c := x.english(text[:first+second]); c.weight > 0 {
			return c, first + second
		}
	}
	return x.english(text[:first]), first
}

func (x clueIndex) english(word string) clue {
	lower := make([]byte, 0, 32)
	for i := range len(word) {
		lower = append(lower, word[i]|0x20) // digits have this bit already
	}
	c, found := x.words[string(lower)]
	if last := len(lower) - 1; !found && lower[last] == 's' {
		return x.words[string(lower[:last])]
	}
	return c
}

// nextChinese tries words of three characters, then two, since no spaces mark them.
func (x clueIndex) nextChinese(text string) (c clue, length int) {
	const characterBytes = 3
	for length = 3 * characterBytes; length >= 2*characterBytes; length -= characterBytes {
		if c, found := x.words[text[:min(length, len(text))]]; found {
			return c, len(c.word)
		}
	}
	_, length = utf8.DecodeRuneInString(text)
	return clue{}, length
}

// humpLength measures the first part of a camelCase word: "read" of readFile, "PDF" of PDFReader.
func humpLength(text string) int {
	n := 0
	for n < len(text) && 'A' <= text[n] && text[n] <= 'Z' {
		n++
	}
	capitals := n
	for n < len(text) && ('a' <= text[n] && text[n] <= 'z' || '0' <= text[n] && text[n] <= '9') {
		n++
	}
	if capitals > 1 && n-capitals > 1 {
		return capitals - 1
	}
	return n
}
