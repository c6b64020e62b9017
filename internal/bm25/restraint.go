package bm25

import (
	"maps"
	"math"
	"slices"
)

const (
	// Below loadFit the best tool is only named, and below listFit nothing is.
	loadFit = 0.58
	listFit = 0.42
	// loadMargin is how far below the best score a tool is still loaded. A wider one adds
	// twenty definitions to the bill for each tool_load that it saves.
	loadMargin = 0.3
	// namesakeMargin is wider, since each tool that bears a name in the query is a likely one.
	namesakeMargin = 0.45
)

// restrain marks what is worth loading, and returns nothing if even the best is far off.
func (s *scorer) restrain(ranked []candidate) []candidate {
	if len(ranked) == 0 {
		return nil
	}
	best := ranked[0]
	if fit := s.fit(s.parts(best.tool)); fit < loadFit && !s.holdsEveryWord(best.tool) {
		if fit < listFit {
			return nil
		}
		return ranked
	}
	for i := range ranked {
		ranked[i].load = ranked[i].score >= best.score-loadMargin
	}
	return ranked
}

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
	surprise := float32(math.Sqrt(ln(usualTools) / ln(float64(tools))))
	return float32(surprise*p.cosine) + float32(wordsFit*words)
}

// holdsEveryWord reports whether a tool mentions all the words of the query, however weakly.
func (s *scorer) holdsEveryWord(tool int) bool {
	mentions := s.index.entries[tool].mentions
	return len(s.unmatched) == 0 && s.tallies[tool].total > 0 && !slices.ContainsFunc(s.concepts, func(c concept) bool {
		return !slices.ContainsFunc(mentions, func(m mention) bool { return m.term() == c.wordings[0].term })
	})
}

// promote puts named tools first, and loads only them. Where servers share a name, the rest of the
// query chooses among them, and each name's best tool leads so that a limit cuts off no name.
func (s *scorer) promote(namings []naming, ranked []candidate) []candidate {
	// No score reaches this, since every part but the words is at most its weight.
	step := float32(wordsWeight*s.mass) + meaningWeight + askedWeight + offeredWeight + coverageWeight + 1
	promoted := map[int]candidate{}
	for _, c := range ranked {
		promoted[c.tool] = c
	}
	for _, n := range namings {
		bearers := make([]candidate, len(n.tools))
		for i, tool := range n.tools {
			bearers[i] = candidate{tool: tool, score: s.parts(tool).total()}
		}
		slices.SortFunc(bearers, s.index.compare)
		for i, c := range bearers {
			c.load, c.bonus = c.score >= bearers[0].score-namesakeMargin, step
			if i == 0 {
				c.bonus = float32(3 * step)
			} else if c.load {
				c.bonus = float32(2 * step)
			}
			if c.score += c.bonus; c.score > promoted[c.tool].score {
				promoted[c.tool] = c
			}
		}
	}
	return slices.SortedFunc(maps.Values(promoted), s.index.compare)
}
