package names

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// longestName bounds the work: nothing is near a longer text.
	longestName = 256
	// A name may have one typing slip for every bytesPerEdit bytes, and mostEdits in all.
	bytesPerEdit = 4
	mostEdits    = 3
	// shortestFragment keeps "a" or "get" from being part of everything.
	shortestFragment = 4
)

// What each kind of difference costs. The cheapest names are the nearest.
const (
	costNoServer    = 1
	costEdit        = 10
	costOtherServer = 15
	costFragment    = 18 // plus one for each byte left out
	far             = 1 << 30
)

// Nearest returns up to n candidates that wrong was probably meant to be,
// nearest first, or nothing when none is near. Case and separators don't count,
// and wrong may lack the `mcp__server__` part or have another server in it.
// The order of the candidates has no effect.
func Nearest(wrong string, candidates []string, n int) []string {
	if n <= 0 || len(wrong) > longestName {
		return nil
	}
	wanted := newGuess(wrong)
	if len(wanted.tool()) == 0 {
		return nil
	}
	type scored struct {
		name string
		cost int
	}
	var near []scored
	var candidate folded
	for _, name := range candidates {
		if len(name) > longestName {
			continue
		}
		candidate.set(name)
		if cost := wanted.cost(&candidate); cost < far {
			near = append(near, scored{name, cost})
		}
	}
	slices.SortFunc(near, func(a, b scored) int {
		return cmp.Or(a.cost-b.cost, strings.Compare(a.name, b.name))
	})
	near = slices.Compact(near)
	var nearest []string
	for _, s := range near[:min(n, len(near))] {
		nearest = append(nearest, s.name)
	}
	return nearest
}

// folded is a name in lower case without separators, so that read_file,
// read-file and ReadFile are equal. An MCP name keeps its three parts apart.
type folded struct {
	all              []byte
	serverAt, toolAt int
}

func (f *folded) server() []byte { return f.all[f.serverAt:f.toolAt] }
func (f *folded) tool() []byte   { return f.all[f.toolAt:] }

func (f *folded) set(name string) {
	server, tool := Split(name)
	f.all = f.all[:0]
	if server != "" {
		f.all = appendFolded(f.all, MCPPrefix)
	}
	f.serverAt = len(f.all)
	f.all = appendFolded(f.all, server)
	f.toolAt = len(f.all)
	f.all = appendFolded(f.all, tool)
}

func appendFolded(to []byte, text string) []byte {
	for _, r := range text {
		switch {
		case 'a' <= r && r <= 'z':
			to = append(to, byte(r))
		case !isSeparator(r):
			to = utf8.AppendRune(to, unicode.ToLower(r))
		}
	}
	return to
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// guess is the wrong name, prepared once for all candidates.
type guess struct {
	folded
	words [][]byte
	edits int
}

func newGuess(name string) *guess {
	name = strings.ToLower(name)
	g := &guess{}
	g.set(name)
	// A long server name must not buy slips in a short tool name.
	g.edits = min(mostEdits, len(g.tool())/bytesPerEdit)
	if len(g.tool()) >= shortestFragment {
		for _, word := range strings.FieldsFunc(Short(name), isSeparator) {
			g.words = append(g.words, appendFolded(nil, word))
		}
	}
	return g
}

func (g *guess) cost(c *folded) int {
	if len(g.server()) == 0 {
		return g.costWithoutServer(c)
	}
	cost := min(g.slips(c.tool()), g.fragment(c.tool()))
	if cost < far {
		cost += min(costOtherServer, editCost(g.server(), c.server(), 1))
	}
	return cost
}

// costWithoutServer also tries the server as part of the name, as in memory.read_graph.
func (g *guess) costWithoutServer(c *folded) int {
	cost := min(g.slips(c.tool()), g.fragment(c.tool()))
	if len(c.server()) == 0 {
		return cost
	}
	qualified := c.all[c.serverAt:]
	return min(cost+costNoServer, g.slips(c.all), g.slips(qualified), g.fragment(qualified))
}

func (g *guess) slips(name []byte) int { return editCost(g.tool(), name, g.edits) }

// fragment is the cost of a name that holds every word of the guess, in any order.
func (g *guess) fragment(name []byte) int {
	leftOut := len(name) - len(g.tool())
	if len(g.words) == 0 || leftOut < 0 {
		return far
	}
	for _, word := range g.words {
		if !bytes.Contains(name, word) {
			return far
		}
	}
	return costFragment + leftOut
}

// editCost prices the fewest insertions, deletions, replacements and swaps
// that turn a into b, or is far past limit. The small limit bounds the branching.
func editCost(a, b []byte, limit int) int {
	if max(len(a)-len(b), len(b)-len(a)) > limit {
		return far
	}
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if len(a) == 0 || len(b) == 0 {
		return costEdit * (len(a) + len(b))
	}
	if limit == 0 {
		return far
	}
	rest := min(editCost(a[1:], b[1:], limit-1), editCost(a[1:], b, limit-1), editCost(a, b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		rest = min(rest, editCost(a[2:], b[2:], limit-1))
	}
	return min(far, rest+costEdit)
}

// WithinSlips reports whether so many insertions, deletions, replacements or swaps turn a into b.
func WithinSlips(a, b string, slips int) bool {
	return max(len(a)-len(b), len(b)-len(a)) <= slips && editCost([]byte(a), []byte(b), slips) < far
}
