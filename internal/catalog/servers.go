package catalog

import (
	"slices"
	"sync"

	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/names"
)

// ServerTools returns the range of Tools that an MCP server has.
func (c *Catalog) ServerTools(server string) (from, to int) {
	prefix := names.ServerPrefix(server)
	from, _ = slices.BinarySearch(c.Names, prefix)
	to, _ = slices.BinarySearch(c.Names, prefix+"\xff")
	return from, to
}

// Rivals reports whether two servers do the same job, as two browsers do: many tools of the smaller
// one have a counterpart in the other.
func (c *Catalog) Rivals(a, b string) bool {
	const rivalShare, mostCompared = 0.5, 64
	a, b = min(a, b), max(a, b)
	return c.rivals.get([2]string{a, b}, func() bool {
		from, to := c.ServerTools(a)
		otherFrom, otherTo := c.ServerTools(b)
		if to-from > otherTo-otherFrom {
			from, to, otherFrom, otherTo = otherFrom, otherTo, from, to
		}
		to, otherTo = min(to, from+mostCompared), min(otherTo, otherFrom+mostCompared)
		index, matched := c.Index(), map[int]bool{}
		for i := from; i < to; i++ {
			for j := otherFrom; j < otherTo; j++ {
				if index.Alike(i, j) && !matched[j] {
					matched[j] = true
					break
				}
			}
		}
		return len(matched) > 2 && float64(len(matched)) >= rivalShare*float64(to-from)
	})
}

// Instructions are a server's instructions, analysed.
type Instructions struct {
	// Words find the server's tools.
	Words *bm25.Instructions
	// CalledFirst are the positions of the tools that the instructions say to call before the others.
	CalledFirst []int

	text string
}

// Instructions analyses a server's instructions, unless they are the same as last time.
func (c *Catalog) Instructions(server, text string) *Instructions {
	if known, ok := c.instructions.Load(server); ok && known.(*Instructions).text == text {
		return known.(*Instructions)
	}
	in := &Instructions{Words: bm25.ReadInstructions(server, text), CalledFirst: c.namedAsFirst(server, text, firstCues), text: text}
	c.instructions.Store(server, in)
	return in
}

// memo remembers what has been worked out about a catalog, which never changes.
type memo[K comparable, V any] struct{ known sync.Map }

func (m *memo[K, V]) get(key K, work func() V) V {
	value, ok := m.known.Load(key)
	if !ok {
		value, _ = m.known.LoadOrStore(key, work())
	}
	return value.(V)
}
