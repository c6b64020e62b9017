package bm25

import (
	"maps"
	"slices"
	"strings"

	"dsh-tool-search/internal/bm25/vectors"
	"dsh-tool-search/internal/names"
)

const (
	// Shorter words are too near one another to be corrected.
	shortestSlip = 4
	// From this many letters a word may have two slips.
	twoSlipLetters = 9
	// A longer query has enough other words, and its unknown ones are mostly names of people and places.
	longestCorrectedQuery = 80
)

// ownWords lists, in order, the words of the tools' headlines that the vectors' vocabulary lacks.
func (x *Index) ownWords() []string {
	words := map[string]bool{}
	for _, entry := range x.entries {
		for _, word := range entry.ownWords {
			words[word] = true
		}
	}
	return slices.Sorted(maps.Keys(words))
}

// correct returns the tools' word that an unknown word starts or misspells, or else the word itself.
// A real English word stands as typed, unless a wildcard follows it.
func (q *query) correct(w *word, wildcard bool) *word {
	typed := w.text
	if w.stop || len(q.text) > longestCorrectedQuery || q.mentioned(w.term) || !isASCII(typed) || len(w.tokens) == 0 ||
		!wildcard && (len(typed) < shortestSlip || vectors.IsWord(typed) || vectors.IsWord(w.stem) && w.stem == strings.TrimSuffix(typed, "s")) {
		return w
	}
	slips := 1
	if len(typed) >= twoSlipLetters {
		slips = 2
	}
	best, mostTools := w, 0
	consider := func(known string) {
		if strings.HasPrefix(known, typed) || !wildcard && len(known) > shortestSlip && names.WithinSlips(typed, known, slips) {
			if tools := len(q.index.postingsOf(termOf(stem(known)))); tools > mostTools {
				best, mostTools = q.lexicon.word(known), tools
			}
		}
	}
	// People rarely get the first letter wrong, which also keeps the search short.
	for known := range vectors.WordsFrom(typed[:1]) {
		consider(known)
	}
	own := q.index.spellings()
	for at, _ := slices.BinarySearch(own, typed[:1]); at < len(own) && own[at][0] == typed[0]; at++ {
		consider(own[at])
	}
	return best
}
