package glossary

import (
	"strings"
	"unicode/utf8"
)

// The cheapest cut has the fewest pieces. The small surcharges settle ties:
// first against unknown characters, then against lone characters other than
// particles, so that 请求和 is 请求 and 和 rather than 请 and 求和.
const (
	costWord     = 16
	costLoneWord = costWord + 1
	costUnknown  = costWord + 4
)

// particles are the characters that most often stand alone between words.
const particles = "的了在和与或到为中上下里时是有把将从对并"

// cut is the cheapest way found to segment the text up to some byte.
type cut struct {
	cost   int
	start  int // where its last piece begins
	pieces int32
	node   int32 // the last piece's node, or the root if it is unknown
}

// Segment cuts a run of Simplified Han text into the fewest known words. A
// character that belongs to none is a piece of its own, so the pieces always
// join up to han again.
func Segment(han string) []Term {
	if han == "" {
		return nil
	}
	words := lexicon()
	var onStack [96]cut
	cuts := onStack[:]
	if len(han) >= len(cuts) {
		cuts = make([]cut, len(han)+1)
	}
	for start := range han {
		words.extend(cuts, han, start)
	}
	terms := make([]Term, cuts[len(han)].pieces)
	for i, end := len(terms)-1, len(han); i >= 0; i-- {
		last := cuts[end]
		terms[i] = Term{han[last.start:end], words.nodes[last.node].english}
		end = last.start
	}
	return terms
}

// extend offers every piece that begins at start to the cut where it ends.
func (t *trie) extend(cuts []cut, han string, start int) {
	before := cuts[start]
	offer := func(end, cost int, node int32) {
		// An equal cost keeps the longer last piece, as backward matching
		// would: in Chinese that is right more often than forward matching.
		if cost += before.cost; cuts[end].pieces == 0 || cost < cuts[end].cost {
			cuts[end] = cut{cost, start, before.pieces + 1, node}
		}
	}
	char, size := utf8.DecodeRuneInString(han[start:])
	end := start + size
	at := t.child(0, char)
	switch {
	case !t.nodes[at].isWord:
		offer(end, costUnknown, 0)
	case strings.ContainsRune(particles, char):
		offer(end, costWord, at)
	default:
		offer(end, costLoneWord, at)
	}
	for at != 0 && end < len(han) {
		char, size = utf8.DecodeRuneInString(han[end:])
		end += size
		if at = t.child(at, char); t.nodes[at].isWord {
			offer(end, costWord, at)
		}
	}
}
