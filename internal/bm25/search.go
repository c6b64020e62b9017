package bm25

import (
	"slices"
	"strings"
)

// Options shape one search.
type Options struct {
	// Limit is the most hits to return; zero means five, and it is at most 1,000.
	Limit int
	// Filter, if set, admits the entries that may be returned.
	Filter func(i int) bool
	// Explain fills Hit.Why.
	Explain bool
}

// Result is the answer to one query.
type Result struct {
	// Hits are the matches, best first.
	Hits []Hit
	// Unmatched are the query's words, as typed, that no tool mentions.
	Unmatched []string
}

// Hit is one matching tool.
type Hit struct {
	// Index is the entry's position in the slice given to NewIndex.
	Index int
	Score float64
	// Fit says whether the tool answers the query at all. Unlike Score, it compares across queries.
	Fit float64
	// HoldsEveryWord is set when the tool mentions all the words of the query, however weakly.
	HoldsEveryWord bool
	// Named is Exact, less the tools of the same name that the rest of the query speaks against.
	Named bool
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
	maxLimit     = 1000
	// shortlistSize is how many tools get a full score, unless the limit is higher.
	shortlistSize = 20

	// A tool without one word of the query is listed only at this cosine and this share of the best score.
	listCosine = 0.2
	listShare  = 0.5
)

// candidate is a tool on its way to becoming a Hit.
type candidate struct {
	tool int
	// score includes bonus, which lifts an exact name above all else.
	score, bonus float32
	named        bool
}

// Search ranks the entries for a query.
func (x *Index) Search(text string, options Options) Result {
	limit, admits := min(options.Limit, maxLimit), options.Filter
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

	ranked := s.rank(x.shortlist(*tallies, &q.sum, max(shortlistSize, limit), admits))
	result := Result{Unmatched: q.unmatched}
	if namings := x.namings(text, admits); len(namings) > 0 {
		ranked = s.promote(namings, ranked)
		result.Unmatched = slices.DeleteFunc(q.unmatched, func(word string) bool {
			return slices.ContainsFunc(namings, func(n naming) bool { return strings.Contains(n.spelling, word) })
		})
	}
	for _, c := range ranked[:min(len(ranked), limit)] {
		hit := Hit{Index: c.tool, Score: float64(c.score), Named: c.named, Exact: c.bonus > 0}
		hit.Fit, hit.HoldsEveryWord = float64(s.fit(s.parts(c.tool))), s.holdsEveryWord(c.tool)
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
	slices.SortFunc(ranked, s.index.compare)
	if len(ranked) == 0 {
		return nil
	}
	least := ranked[0].score * listShare
	return slices.DeleteFunc(ranked, func(c candidate) bool { return c.score < least && s.tallies[c.tool].total == 0 })
}
