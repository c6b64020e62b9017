package bm25

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"

	"dsh-tool-search/internal/bm25/vectors"
)

// tally is one tool's BM25F score in the making.
type tally struct {
	// before is the score without the concept that was counted last.
	total, before float32
	concept       int32
}

// tallyConcepts returns every tool's BM25F score. The caller hands it back to x.tallies.
func (x *Index) tallyConcepts(concepts []concept) *[]tally {
	pooled, _ := x.tallies.Get().(*[]tally)
	if pooled == nil {
		pooled = new(make([]tally, len(x.entries)))
	}
	tallies := *pooled
	clear(tallies)
	for i, c := range concepts {
		if len(c.wordings) == 1 {
			for _, p := range c.wordings[0].postings {
				tallies[p.tool()].total += c.score(c.wordings[0].share, p.strength())
			}
			continue
		}
		for _, w := range c.wordings {
			for _, p := range w.postings {
				t := &tallies[p.tool()]
				if t.concept != int32(i+1) {
					t.concept, t.before = int32(i+1), t.total
				}
				if total := t.before + c.score(w.share, p.strength()); total > t.total {
					t.total = total
				}
			}
		}
	}
	return pooled
}

// score is what one wording adds for one tool.
func (c *concept) score(share float32, strength uint8) float32 {
	return c.weight * share * (wordsWeight / fullStrength) * float32(strength)
}

// shortlist returns the tools that deserve a full score, by their words and their vectors' signs.
func (x *Index) shortlist(tallies []tally, meaning *vectors.Sum, size int, admits func(int) bool) []candidate {
	sketch := meaning.Sketch()
	weight := float32(meaningWeight)
	if meaning.Length() == 0 {
		weight = 0
	}
	list := make([]candidate, 0, size+1)
	floor := float32(math.SmallestNonzeroFloat32)
	for i, other := range x.sketches[:len(tallies)] {
		guess := tallies[i].total + weight*vectors.Estimate(sketch.Agreement(other))
		if guess < floor || !admits(i) {
			continue
		}
		c := candidate{tool: i, score: guess}
		at := sort.Search(len(list), func(j int) bool { return x.compare(c, list[j]) < 0 })
		if list = slices.Insert(list, at, c); len(list) >= size {
			list, floor = list[:size], list[size-1].score
		}
	}
	return list
}

// compare puts the better candidate first. Names break ties, so the catalog's order is irrelevant.
func (x *Index) compare(a, b candidate) int {
	switch {
	case a.score > b.score:
		return -1
	case a.score < b.score:
		return 1
	}
	return cmp.Or(strings.Compare(x.entries[a.tool].name.full, x.entries[b.tool].name.full), a.tool-b.tool)
}
