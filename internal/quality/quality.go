// Package quality measures rankings against labelled queries.
package quality

import (
	"math"
	"slices"
)

// Depth is how many results of each ranking count.
const Depth = 5

// Tally sums the measures over queries. The zero value is ready to use.
type Tally struct {
	Queries          int
	hit1, hit5, ndcg float64
}

// Add scores one query: the names that it found, best first, against the names that answer it.
func (t *Tally) Add(ranked, relevant []string) {
	t.Queries++
	relevant = slices.Compact(slices.Sorted(slices.Values(relevant)))
	var gain, ideal float64
	for rank := range Depth {
		discount := 1 / math.Log2(float64(rank+2))
		if rank < len(relevant) {
			ideal += discount
		}
		if rank < len(ranked) && slices.Contains(relevant, ranked[rank]) {
			gain += discount
		}
	}
	if gain == 0 {
		return
	}
	t.hit5++
	t.ndcg += gain / ideal
	if slices.Contains(relevant, ranked[0]) {
		t.hit1++
	}
}

// Hit1 is the percentage of queries whose first result is relevant.
func (t *Tally) Hit1() float64 { return t.percent(t.hit1) }

// Hit5 is the percentage of queries with a relevant result among the first five.
func (t *Tally) Hit5() float64 { return t.percent(t.hit5) }

// NDCG5 is the mean nDCG@5 in percent, with every relevant tool worth the same.
func (t *Tally) NDCG5() float64 { return t.percent(t.ndcg) }

func (t *Tally) percent(sum float64) float64 { return 100 * sum / float64(max(t.Queries, 1)) }
