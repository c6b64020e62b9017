package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"dsh-tool-search/internal/names"
)

// Longer "words" are hashes and run-together phrases.
const longestTellingWord = 16

// plainWords occur in the names of tools of every kind.
var plainWords = strings.Fields(`add all and any create delete fetch find for from get info list mcp new read
	remove set the tool tools update use with`)

// TellingWords returns up to count words from a category's tool names that say most about it.
func (c *Catalog) TellingWords(category *Category, count int) []string {
	words := c.telling()[category]
	return words[:min(count, len(words))]
}

// rankWords prefers the words that many of a category's tools use and few other categories do.
func (c *Catalog) rankWords() map[*Category][]string {
	uses := map[*Category]map[string]int{}
	spread := map[string]int{}
	for _, category := range c.Categories() {
		uses[category] = countWords(category)
		for word := range uses[category] {
			spread[word]++
		}
	}
	ranked := make(map[*Category][]string, len(uses))
	for category, counts := range uses {
		ranked[category] = slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
			return cmp.Or(cmp.Compare(counts[b]*(spread[a]+2), counts[a]*(spread[b]+2)), strings.Compare(a, b))
		})
	}
	return ranked
}

func countWords(category *Category) map[string]int {
	id := strings.ToLower(category.ID)
	counts := map[string]int{}
	for _, tool := range category.Tools {
		for _, word := range names.Words(names.Short(tool.Name)) {
			word = strings.ToLower(word)
			if len(word) > 2 && len(word) <= longestTellingWord && !strings.Contains(id, word) && !slices.Contains(plainWords, word) {
				counts[word]++
			}
		}
	}
	for word, count := range counts {
		if singular, plural := strings.CutSuffix(word, "s"); plural && counts[singular] > 0 {
			counts[singular] += count
			delete(counts, word)
		}
	}
	return counts
}
