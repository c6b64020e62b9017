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
	// Instructions are searched along with the tools of their servers.
	Instructions []*Instructions
	// EveryName returns the tools that the query names even past the limit.
	EveryName bool
	// Brief is for a fragment of a query: it spells no names, and only Limit tools get a full score.
	Brief bool
	// Explain fills Hit.Why.
	Explain bool
}

// Result is the answer to one query.
type Result struct {
	// Hits are the matches, best first.
	Hits []Hit
	// Unmatched are the query's words, as typed, that no tool mentions.
	Unmatched []string
	// Words are what the query asks for, and Effect what it asks to have done.
	Words  []Word
	Effect Effect
}

// Hit is one matching tool.
type Hit struct {
	// Index is the entry's position in the slice given to NewIndex.
	Index int
	Score float64
	Evidence
	// Spelling is the piece of the query that spells the tool's name, if one does.
	Spelling string
	// Named is set along with Spelling, except where the rest of the query prefers a tool of the same name.
	Named bool
	// Why holds the parts of Score, largest first, if Options.Explain is set.
	Why []Contribution
}

// Contribution is one part of a hit's score.
type Contribution struct {
	// Word is the query's word as typed, or "" for a part that belongs to the whole query.
	Word string
	// Field says where the score came from: "server", "name", "keywords", "summary", "description",
	// "parameters", "instructions", or for the whole query "exact", "coverage" or "meaning".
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

// candidate is a tool with an estimate of its score.
type candidate struct {
	tool  int
	score float32
}

// scored is a tool on its way to becoming a Hit.
type scored struct {
	candidate
	parts parts
	// bonus is the part of the score that lifts an exact name above all else.
	bonus    float32
	spelling string
	named    bool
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
	q := x.readQuery(clip(text, maxQueryBytes), options.Instructions)
	tallies := x.tallyConcepts(q.concepts)
	defer x.tallies.Put(tallies)
	s := newScorer(q, *tallies)

	size, namings := limit, []naming(nil)
	if !options.Brief {
		size, namings = max(shortlistSize, limit), x.namings(clip(text, maxNamesBytes), admits)
	}
	ranked := s.rank(x.shortlist(*tallies, &q.sum, size, admits))
	result := Result{Unmatched: q.unmatched, Words: q.words, Effect: q.effect}
	if len(namings) > 0 {
		ranked = s.promote(namings, ranked)
		result.Unmatched = slices.DeleteFunc(q.unmatched, func(word string) bool {
			return slices.ContainsFunc(namings, func(n naming) bool { return strings.Contains(n.spelling, word) })
		})
		if options.EveryName {
			limit += len(namings)
		}
	}
	ranked = ranked[:min(len(ranked), limit)]
	result.Hits = slices.Grow(result.Hits, len(ranked))
	for _, c := range ranked {
		hit := Hit{Index: c.tool, Score: float64(c.score), Evidence: s.evidence(c), Spelling: c.spelling, Named: c.named}
		if options.Explain {
			hit.Why = s.explain(c)
		}
		result.Hits = append(result.Hits, hit)
	}
	return result
}

func (s *scorer) score(tool int) scored {
	p := s.parts(tool)
	return scored{candidate: candidate{tool, p.total()}, parts: p}
}

func (s *scorer) compare(a, b *scored) int { return s.index.compare(a.candidate, b.candidate) }

// rank gives the shortlist its full scores, and drops the tools that have nothing to do with the query.
func (s *scorer) rank(shortlist []candidate) []*scored {
	ranked := make([]*scored, 0, len(shortlist))
	full := make([]scored, len(shortlist))
	for i, c := range shortlist {
		if full[i] = s.score(c.tool); full[i].parts.words > 0 || full[i].parts.cosine >= listCosine {
			ranked = append(ranked, &full[i])
		}
	}
	slices.SortFunc(ranked, s.compare)
	if len(ranked) == 0 {
		return nil
	}
	least := ranked[0].score * listShare
	return slices.DeleteFunc(ranked, func(c *scored) bool { return c.score < least && c.parts.words == 0 })
}
