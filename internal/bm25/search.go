package bm25

import (
	"maps"
	"slices"
	"strings"
)

// Options shape one search.
type Options struct {
	// Limit is the most hits to return; zero means five.
	Limit int
	// Filter, if set, admits the entries that may be returned.
	Filter func(i int) bool
	// Explain fills Hit.Why.
	Explain bool
}

// Result is the answer to one query.
type Result struct {
	// Hits are the matches, best first. Those with Load set come before the rest.
	Hits []Hit
	// Unmatched are the query's words, as typed, that no tool mentions.
	Unmatched []string
}

// Hit is one matching tool.
type Hit struct {
	// Index is the entry's position in the slice given to NewIndex.
	Index int
	Score float64
	// Load is set when the tool is close enough to the best to be loaded; others are only named.
	Load bool
	// Exact is set when the query spells out the tool's name.
	Exact bool
	// Why holds the parts of Score, largest first, if Options.Explain is set.
	Why []Contribution
}

// Contribution is one part of a hit's score.
type Contribution struct {
	// Word is the query's word as typed, or "" for a part that belongs to the whole query.
	Word string
	// Field says where the score came from: "server", "name", "keywords", "summary", "description",
	// "parameters", or for the whole query "exact", "coverage" or "meaning".
	Field string
	Score float64
}

const (
	defaultLimit = 5
	// shortlistSize is how many tools get a full score, unless the limit is higher.
	shortlistSize = 32

	// Below loadFit the best tool is only named, and below listFit nothing is.
	loadFit = 0.62
	listFit = 0.40
	// listCosine is what a tool needs to be listed without one word of the query.
	listCosine = 0.2
	// loadMargin is how far below the best score a tool is still loaded.
	loadMargin = 0.4
)

// candidate is a tool on its way to becoming a Hit.
type candidate struct {
	tool int
	// score includes bonus, which lifts an exact name above all else.
	score, bonus float32
	load         bool
}

// Search ranks the entries for a query.
func (x *Index) Search(text string, options Options) Result {
	limit, admits := options.Limit, options.Filter
	if limit <= 0 {
		limit = defaultLimit
	}
	if admits == nil {
		admits = func(int) bool { return true }
	}
	text = clip(text, maxQueryBytes)
	q := x.readQuery(text)
	tallies := x.tallyConcepts(q.concepts)
	defer x.tallies.Put(tallies)
	s := newScorer(q, *tallies)

	ranked := s.rank(x.shortlist(*tallies, &q.sum, max(shortlistSize, min(limit, len(x.entries))), admits))
	result := Result{Unmatched: q.unmatched}
	if namings := x.namings(text, admits); len(namings) > 0 {
		ranked = s.promote(namings, ranked)
		result.Unmatched = slices.DeleteFunc(q.unmatched, func(word string) bool {
			return slices.ContainsFunc(namings, func(n naming) bool { return strings.Contains(n.spelling, word) })
		})
	} else {
		ranked = s.restrain(ranked)
	}
	for _, c := range ranked[:min(len(ranked), limit)] {
		hit := Hit{Index: c.tool, Score: float64(c.score), Load: c.load, Exact: c.bonus > 0}
		if options.Explain {
			hit.Why = s.explain(c)
		}
		result.Hits = append(result.Hits, hit)
	}
	return result
}

// rank gives the shortlist its full scores, and drops the tools that have nothing to do with the query.
func (s *scorer) rank(shortlist []candidate) []candidate {
	var ranked []candidate
	for _, c := range shortlist {
		if p := s.parts(c.tool); p.words > 0 || p.cosine >= listCosine {
			ranked = append(ranked, candidate{tool: c.tool, score: p.total()})
		}
	}
	return s.index.best(ranked, len(ranked))
}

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
		bearers = s.index.best(bearers, len(bearers))
		for i, c := range bearers {
			c.load, c.bonus = c.score >= bearers[0].score-loadMargin, step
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
	return s.index.best(slices.Collect(maps.Values(promoted)), len(promoted))
}
