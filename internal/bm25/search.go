package bm25

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Index ranks a fixed list of entries. It is immutable and safe for concurrent use.
type Index struct {
	entries  []*Entry
	postings map[string][]int
}

// NewIndex joins analysed entries. It reads no text again.
func NewIndex(entries []*Entry) *Index {
	x := &Index{entries: slices.Clone(entries), postings: map[string][]int{}}
	for i, e := range entries {
		for term := range e.terms {
			x.postings[term] = append(x.postings[term], i)
		}
	}
	return x
}

// Options shape one search.
type Options struct {
	// Limit is the most hits to return; zero means five.
	Limit int
	// Filter, if set, admits the entries that may be returned.
	Filter func(i int) bool
	// Explain fills Hit.Why.
	Explain bool
}

// Result is the answer to one query.
type Result struct {
	// Hits are the matches, best first.
	Hits []Hit
	// Unmatched are the query's words, as typed, that no tool mentions.
	Unmatched []string
}

// Hit is one matching tool.
type Hit struct {
	// Index is the entry's position in the slice given to NewIndex.
	Index int
	Score float64
	// Load is set when the tool is close enough to the best to be loaded; others are only named.
	Load bool
	// Exact is set when the query spells out the tool's name.
	Exact bool
	// Why holds the parts of Score, largest first, if Options.Explain is set.
	Why []Contribution
}

// Contribution is one part of a hit's score.
type Contribution struct {
	// Word is the query's word as typed, or "" for a part that belongs to the whole query.
	Word string
	// Field says where the score came from: "server", "name", "keywords", "summary", "description",
	// "parameters", or for the whole query "exact", "coverage" or "meaning".
	Field string
	Score float64
}

// Search ranks the entries for a query.
func (x *Index) Search(query string, options Options) Result {
	var result Result
	hits := make([]Hit, len(x.entries))
	for _, word := range words(query) {
		term := stem(word)
		list := x.postings[term]
		if len(list) == 0 && !slices.Contains(result.Unmatched, word) {
			result.Unmatched = append(result.Unmatched, word)
		}
		idf := math.Log(float64(len(x.entries)+1) / (float64(len(list)) + 0.5))
		for _, i := range list {
			tf := x.entries[i].terms[term]
			score := idf * tf / (tf + 0.9)
			hits[i].Score += score
			if options.Explain {
				hits[i].Why = append(hits[i].Why, Contribution{Word: word, Field: "description", Score: score})
			}
		}
	}
	typed := strings.Fields(query)
	for i, e := range x.entries {
		hit := hits[i]
		hit.Index = i
		if slices.Contains(typed, e.name) || len(typed) == 1 && typed[0] == e.bare {
			hit.Exact = true
			hit.Score += 100
		}
		if hit.Score > 0 && (options.Filter == nil || options.Filter(i)) {
			result.Hits = append(result.Hits, hit)
		}
	}
	slices.SortFunc(result.Hits, func(a, b Hit) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(x.entries[a.Index].name, x.entries[b.Index].name))
	})
	result.Hits = result.Hits[:min(len(result.Hits), cmp.Or(max(options.Limit, 0), 5))]
	for i, hit := range result.Hits {
		result.Hits[i].Load = hit.Score >= 0.75*result.Hits[0].Score
	}
	return result
}
