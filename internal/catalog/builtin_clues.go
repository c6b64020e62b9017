package catalog

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"dsh-tool-search/internal/names"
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
	words := names.Words(text)
	for i := 0; i < len(words); i++ {
		leading := i == 0
		if strings.ContainsFunc(words[i], func(r rune) bool { return r >= utf8.RuneSelf }) {
			x.eachChineseClue(words[i], leading, visit)
			continue
		}
		c := x.english(words[i])
		// GitHub is one word, and so is the GitHub of listGitHubIssues; readFile is two.
		if i+1 < len(words) {
			if joined := x.english(words[i] + words[i+1]); joined.weight > 0 && strings.Contains(text, words[i]+words[i+1]) {
				c = joined
				i++
			}
		}
		if c.weight > 0 {
			visit(c, leading)
		}
	}
}

func (x clueIndex) english(word string) clue {
	word = strings.ToLower(word)
	if c, found := x.words[word]; found {
		return c
	}
	return x.words[strings.TrimSuffix(word, "s")]
}

// eachChineseClue tries words of three characters, then two, since no spaces mark them. The Latin
// words among the characters count too.
func (x clueIndex) eachChineseClue(run string, leading bool, visit func(c clue, leading bool)) {
	const characterBytes = 3
	for ; run != ""; leading = false {
		length := strings.IndexFunc(run+"。", func(r rune) bool { return r >= utf8.RuneSelf })
		c := x.english(run[:length])
		if length == 0 {
			c = cmp.Or(x.words[run[:min(3*characterBytes, len(run))]], x.words[run[:min(2*characterBytes, len(run))]])
			_, size := utf8.DecodeRuneInString(run)
			length = max(size, len(c.word))
		}
		if c.weight > 0 {
			visit(c, leading)
		}
		run = run[length:]
	}
}
