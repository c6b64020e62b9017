package bm25

import (
	"math"

	"dsh-tool-search/internal/bm25/vectors"
)

// tally is one tool's BM25F score in the making.
type tally struct {
	// before is the score without the concept that was counted last.
	total, before float32
	concept       int32
	held, headed  WordSet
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
		stands := c.stands
		if len(c.wordings) == 1 {
			unit := c.score(c.wordings[0].share, 1)
			for _, p := range c.wordings[0].postings {
				t := &tallies[p.tool()]
				t.total += unit * float32(p.strength())
				t.held, t.headed = t.held|stands, t.headed|stands&p.headed()
			}
			continue
		}
		for _, w := range c.wordings {
			unit := c.score(w.share, 1)
			for _, p := range w.postings {
				t := &tallies[p.tool()]
				t.held, t.headed = t.held|stands, t.headed|stands&p.headed()
				if t.concept != int32(i+1) {
					t.concept, t.before = int32(i+1), t.total
				}
				if total := t.before + unit*float32(p.strength()); total > t.total {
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
	for i := 0; ; i++ {
		var guess float32
		if i, guess = x.nextReaching(floor, i, tallies, sketch, weight); i == len(tallies) {
			return list
		}
		if !admits(i) {
			continue
		}
		c := candidate{tool: i, score: guess}
		at := len(list)
		for list = append(list, c); at > 0 && x.compare(c, list[at-1]) < 0; at-- {
			list[at] = list[at-1]
		}
		if list[at] = c; len(list) >= size {
			list, floor = list[:size], list[size-1].score
		}
	}
}

// nextReaching returns the first tool from a position on whose estimate reaches the floor. It is the
// one loop that visits every tool, and stands apart so that its values stay in registers.
//
//go:noinline
func (x *Index) nextReaching(floor float32, from int, tallies []tally, sketch vectors.Sketch, weight float32) (int, float32) {
	sketches := x.sketches[:len(tallies)]
	for i := max(from, 0); i < len(sketches); i++ {
		if guess := tallies[i].total + weight*vectors.Estimate(sketch.Agreement(sketches[i])); guess >= floor {
			return i, guess
		}
	}
	return len(tallies), 0
}

// compare puts the better candidate first. Names break ties, so the catalog's order is irrelevant.
func (x *Index) compare(a, b candidate) int {
	switch {
	case a.score > b.score:
		return -1
	case a.score < b.score:
		return 1
	}
	return int(x.nameOrder[a.tool] - x.nameOrder[b.tool])
}
