package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
)

const (
	purposeBytes = 120
	// Longer "words" are hashes and run-together phrases.
	longestSubject = 16
	mostVerbs      = 4
)

// plainWords occur in the names of tools of every kind.
var plainWords = strings.Fields(`all and any api for from info mcp the tool tools with after before near between multiple current available`)

// Purpose says in one short line what a category's tools are for: their commonest verbs, and the
// things that they work on, as in "get, create, update: issue, pull request, branch".
func (c *Catalog) Purpose(category *Category) string {
	if len(category.Tools) == 1 && category.Tools[0].Description != "" {
		return category.Tools[0].Summary()
	}
	words := c.wordsOf(category)
	line := strings.Join(words.verbs[:min(mostVerbs, len(words.verbs))], ", ")
	separator := ": "
	for _, subject := range words.subjects {
		if line == "" {
			separator = ""
		}
		if len(line)+len(separator)+len(subject) > purposeBytes {
			break
		}
		line, separator = line+separator+subject, ", "
	}
	return cmp.Or(line, text.Clip(category.Tools[0].Summary(), purposeBytes))
}

// nameWords are the words of a category's names, commonest first.
type nameWords struct{ verbs, subjects []string }

func (c *Catalog) wordsOf(category *Category) nameWords {
	commonest := func(counts map[string]int) []string {
		return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	}
	return c.nameWords.get(category, func() nameWords {
		verbs, subjects := countWords(category)
		return nameWords{commonest(verbs), commonest(subjects)}
	})
}

// countWords counts the verbs and the subjects in a category's names. Two words that always stand
// together, such as "pull request", are one subject.
func countWords(category *Category) (verbs, subjects map[string]int) {
	id := strings.ToLower(category.ID)
	verbs, subjects = map[string]int{}, map[string]int{}
	pairs := map[[2]string]int{}
	named, used := make([][]string, len(category.Tools)), map[string]bool{}
	for i, tool := range category.Tools {
		for _, word := range names.Words(names.Short(tool.Name)) {
			word = strings.ToLower(word)
			named[i], used[word] = append(named[i], word), true
		}
	}
	for _, words := range named {
		previous, hasVerb := "", false
		for _, word := range words {
			if singular := strings.TrimSuffix(word, "s"); used[singular] {
				word = singular
			}
			switch letters := utf8.RuneCountInString(word); {
			case bm25.EffectOf(word) != bm25.Unstated && (!hasVerb || bm25.EffectOf(word) == bm25.Reads):
				verbs[word]++
				previous, hasVerb = "", true
			case letters < 3 || letters > longestSubject || strings.Contains(id, word) || slices.Contains(plainWords, word):
				previous = ""
			default:
				subjects[word]++
				pairs[[2]string{previous, word}]++
				previous = word
			}
		}
	}
	alone := maps.Clone(subjects)
	for _, pair := range slices.SortedFunc(maps.Keys(pairs), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		if count := pairs[pair]; count == subjects[pair[0]] && subjects[pair[1]] > 0 && 2*count > alone[pair[1]] {
			delete(subjects, pair[0])
			delete(subjects, pair[1])
			subjects[pair[0]+" "+pair[1]] = count
		}
	}
	return verbs, subjects
}
