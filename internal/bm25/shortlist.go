package bm25

import (
	"cmp"
	"slices"

	"dsh-tool-search/internal/vectors"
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
	return float32(c.weight * share * (wordsWeight / fullStrength) * float32(strength))
}

// shortlist returns the tools that deserve a full score, by their words and their vectors' signs.
func (x *Index) shortlist(tallies []tally, meaning *vectors.Sum, size int, admits func(int) bool) []candidate {
	sketch := meaning.Sketch()
	weight := float32(meaningWeight)
	if meaning.Length() == 0 {
		weight = 0
	}
	list := make([]candidate, 0, 2*size)
	var floor float32
	for i := range tallies {
		guess := tallies[i].total + float32(weight*vectors.Estimate(sketch.Agreement(&x.sketches[i])))
		if guess < floor || guess == 0 || !admits(i) {
			continue
		}
		if list = append(list, candidate{tool: i, score: guess}); len(list) == 2*size {
			list = x.best(list, size)
			floor = list[size-1].score
		}
	}
	return x.best(list, size)
}

// best sorts candidates and keeps the first. Names break ties, so the catalog's order is irrelevant.
func (x *Index) best(list []candidate, size int) []candidate {
	slices.SortFunc(list, func(a, b candidate) int {
		switch {
		case a.score > b.score:
			return -1
		case a.score < b.score:
			return 1
		}
		return cmp.Or(cmp.Compare(x.entries[a.tool].name.full, x.entries[b.tool].name.full), a.tool-b.tool)
	})
	return list[:min(len(list), size)]
}
