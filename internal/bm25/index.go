package bm25

import (
	"cmp"
	"math"
	"slices"
	"strings"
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
	// nameOrder is each entry's place when they are sorted by name.
	nameOrder []int32
	// cutNames lists the tools whose names the host shortened.
	cutNames []int
	// servers lists the tools of each MCP server.
	servers   map[string][]int32
	spellings func() []string
	rarities  []float32
	// markedRarities[markedStarts[i]:] are the rarities of entry i's marked terms, from 1 to 255.
	markedStarts   []int32
	markedRarities []uint8
	surprise       float32
	tallies        sync.Pool
}

// posting packs a tool's position, whether a term stands in its headline, and the term's strength.
type posting uint32

func newPosting(tool int, headed bool, strength uint8) posting {
	p := posting(tool)<<9 | posting(strength)
	if headed {
		p |= 1 << 8
	}
	return p
}

func (p posting) tool() int       { return int(p >> 9) }
func (p posting) strength() uint8 { return uint8(p & fullStrength) }

// headed is all ones for a term in the headline, and zero for any other.
func (p posting) headed() WordSet { return -WordSet(p >> 8 & 1) }

// NewIndex joins analysed entries. It reads no text again.
func NewIndex(entries []*Entry) *Index {
	x := &Index{entries: slices.Clone(entries), sketches: make([]vectors.Sketch, len(entries))}
	x.rarities, x.surprise = raritiesAmong(len(entries)), surpriseAmong(len(entries))
	x.servers, x.spellings = map[string][]int32{}, sync.OnceValue(x.ownWords)
	x.nameOrder = placesByName(entries)
	total := 0
	for i, entry := range entries {
		total += len(entry.mentions)
		x.sketches[i] = entry.sketch
		if server := entry.name.server; server != "" {
			x.servers[server] = append(x.servers[server], int32(i))
		}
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
	x.markRarities(numbers)
	x.postings = make([]posting, total)
	for i, entry := range entries {
		for j, m := range entry.mentions {
			x.starts[numbers[j]]--
			x.postings[x.starts[numbers[j]]] = newPosting(i, m.field() <= summary, m.strength())
		}
		numbers = numbers[len(entry.mentions):]
	}
	return x
}

func placesByName(entries []*Entry) []int32 {
	sorted, places := make([]int, len(entries)), make([]int32, len(entries))
	for i := range sorted {
		sorted[i] = i
	}
	slices.SortFunc(sorted, func(a, b int) int { return cmp.Or(strings.Compare(entries[a].name.full, entries[b].name.full), a-b) })
	for place, i := range sorted {
		places[i] = int32(place)
	}
	return places
}

// markRarities saves each search the look-ups. It runs while starts still holds each list's end.
func (x *Index) markRarities(numbers []int32) {
	x.markedStarts = make([]int32, len(x.entries))
	for i, entry := range x.entries {
		x.markedStarts[i] = int32(len(x.markedRarities))
		for _, place := range entry.marked {
			n := numbers[place]
			tools := x.starts[n]
			if n > 0 {
				tools -= x.starts[n-1]
			}
			x.markedRarities = append(x.markedRarities, uint8(max(1, math.MaxUint8*x.rarities[tools])))
		}
		numbers = numbers[len(entry.mentions):]
	}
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
// ln(1 + (N - df + 0.5) / (df + 0.5)), which stays positive in a catalog of two tools. It is
// flattened, since in so few texts a word is often rare by chance.
func raritiesAmong(tools int) []float32 {
	const flattening = 0.7
	idf := func(df int) float64 { return math.Log(float64(max(tools, 1)+1) / (float64(max(df, 1)) + 0.5)) }
	rarities, highest := make([]float32, tools+1), idf(1)
	for df := range rarities {
		rarities[df] = float32(math.Pow(idf(df)/highest, flattening))
	}
	return rarities
}
