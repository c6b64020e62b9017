package bm25

import (
	"math"
	"slices"
)

// fit says whether a tool answers the query at all, allowing for chance. A long query gathers words
// by chance, so they count by the root of its mass. The best of N chance cosines grows with the root
// of ln N, so a cosine counts for more in a small catalog.
func (s *scorer) fit(p parts) float32 {
	const (
		wordsFit, onlyWordsFit          = 2, 6
		fewTools, usualTools, manyTools = 16, 400, 2000
	)
	words := p.words / float32(math.Sqrt(float64(max(s.mass, 1))))
	if s.vector.IsZero() {
		return onlyWordsFit * words
	}
	tools := min(max(len(s.tallies), fewTools), manyTools)
	surprise := float32(math.Sqrt(math.Log(usualTools) / math.Log(float64(tools))))
	return surprise*p.cosine + wordsFit*words
}

// holdsEveryWord reports whether a tool mentions all the words of the query, however weakly.
func (s *scorer) holdsEveryWord(tool int) bool {
	mentions := s.index.entries[tool].mentions
	return len(s.unmatched) == 0 && s.tallies[tool].total > 0 && !slices.ContainsFunc(s.concepts, func(c concept) bool {
		return !slices.ContainsFunc(mentions, func(m mention) bool { return m.term() == c.wordings[0].term })
	})
}
