package bm25

import (
	"math"
	"slices"
	"sync"

	"dsh-tool-search/internal/bm25/vectors"
)

// Index ranks a fixed list of entries. It is immutable and safe for concurrent use.
type Index struct {
	entries []*Entry
	terms   numbering
	// postings[starts[n]:starts[n+1]] are the tools that mention term number n.
	starts   []int32
	postings []posting
	// sketches repeats the entries' sketches side by side, for the one loop that visits every tool.
	sketches []vectors.Sketch
	// cutNames lists the tools whose names the host shortened.
	cutNames []int
	rarities []float32
	tallies  sync.Pool
}

// posting packs a tool's position and a term's strength in it.
type posting uint32

func (p posting) tool() int       { return int(p >> 8) }
func (p posting) strength() uint8 { return uint8(p & fullStrength) }

// NewIndex joins analysed entries. It reads no text again.
func NewIndex(entries []*Entry) *Index {
	x := &Index{entries: slices.Clone(entries), sketches: make([]vectors.Sketch, len(entries))}
	x.rarities = raritiesAmong(len(entries))
	total := 0
	for i, entry := range entries {
		total += len(entry.mentions)
		x.sketches[i] = entry.sketch
		if entry.name.wasCut() {
			x.cutNames = append(x.cutNames, i)
		}
	}

	// A counting sort by term: count, turn the counts into ends, then fill each list from its end.
	x.terms.reset()
	numbers := make([]int32, 0, total)
	for _, entry := range entries {
		for _, m := range entry.mentions {
			n, isNew := x.terms.add(m.term())
			if isNew {
				x.starts = append(x.starts, 0)
			}
			x.starts[n]++
			numbers = append(numbers, int32(n))
		}
	}
	x.starts = append(x.starts, 0)
	for n := 1; n < len(x.starts); n++ {
		x.starts[n] += x.starts[n-1]
	}
	x.postings = make([]posting, total)
	for i, entry := range entries {
		for j, m := range entry.mentions {
			x.starts[numbers[j]]--
			x.postings[x.starts[numbers[j]]] = posting(i)<<8 | posting(m.strength())
		}
		numbers = numbers[len(entry.mentions):]
	}
	return x
}

func (x *Index) postingsOf(t term) []posting {
	n := x.terms.find(t)
	if n < 0 {
		return nil
	}
	return x.postings[x.starts[n]:x.starts[n+1]]
}

// rarity is a term's idf as a share of the highest, so that scores mean the same in any catalog.
func (x *Index) rarity(postings []posting) float32 { return x.rarities[len(postings)] }

// raritiesAmong tabulates rarity by the number of tools with the term. The idf is
// ln(1 + (N - df + 0.5) / (df + 0.5)), which stays positive in a catalog of two tools.
func raritiesAmong(tools int) []float32 {
	idf := func(df int) float64 { return math.Log(float64(max(tools, 1)+1) / (float64(max(df, 1)) + 0.5)) }
	rarities, highest := make([]float32, tools+1), idf(1)
	for df := range rarities {
		rarities[df] = float32(idf(df) / highest)
	}
	return rarities
}
