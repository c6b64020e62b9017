package choice

import (
	"cmp"
	"slices"

	"dsh-tool-search/internal/bm25"
)

const (
	// roundTripBytes is how many bytes of definitions one more round trip is worth. Most of that is the
	// user's time, since by the bill alone it is about 2,000.
	roundTripBytes = 36_000
	// guessShare is what remains of that worth where the server is a guess: the model is then likely to
	// search again anyway.
	guessShare = 0.3
	// listedShare is what remains where the model sends a query for each step: it has asked for most of what it needs.
	// Much less than this loses the tools whose names it didn't guess.
	listedShare = 0.7
	// overheadBytes is what any tool costs beyond its size: a line in the result, and some of the model's attention.
	overheadBytes = 250
	// leastChance keeps a result from urging tools that have next to nothing to do with the query.
	leastChance = 0.03
	// A tool that the model has already costs nothing, but is worth pointing to only if it is likely.
	leastRecalledChance = 0.25
	// toldChance is the chance that a model calls a tool that it is told to call first.
	toldChance = 0.8
	// Below leastToldChance it is not worth reading a definition for such tools.
	leastToldChance = 0.1
	// mostNamed is how many unwanted tools are worth naming, and below leastNamedFit none is.
	mostNamed     = 5
	leastNamedFit = 0.5
)

// decide gives each candidate its chance, and wants those whose chance pays for their size.
func (s *search) decide() {
	for _, c := range s.candidates {
		if c.certain {
			c.chance = 1
		} else if c.admitted {
			c.chance = s.model.Needed.Chance(c.evidence[:])
		}
		c.wanted = c.certain || c.leads || s.pays(c)
	}
	for _, c := range slices.Clone(s.candidates) {
		if !c.wanted || toldChance*c.chance < leastToldChance || s.isOwn(c.tool) {
			continue
		}
		told := s.tools.Prerequisites(c.tool).Told
		if server := s.index.Server(c.tool); s.Instructions[server] != "" {
			told = slices.Concat(told, s.tools.Instructions(server, s.Instructions[server]).CalledFirst)
		}
		for _, tool := range told {
			// A tool that changes things comes along only with another that does.
			if effect := s.index.Effect(tool); (s.Visible == nil || !s.Visible(s.tools.Names[tool])) && (effect < bm25.Changes || effect == bm25.Changes && s.index.Effect(c.tool) > bm25.Reads) {
				first := s.candidate(tool, nil)
				first.chance = max(first.chance, toldChance*c.chance)
				first.wanted = first.wanted || s.pays(first)
			}
		}
	}
}

func (s *search) pays(c *candidate) bool {
	if c.chance < leastChance {
		return false
	}
	if name := s.tools.Names[c.tool]; slices.Contains(s.Loaded, name) || s.Visible != nil && s.Visible(name) {
		return c.chance >= leastRecalledChance
	}
	worth := float64(roundTripBytes)
	switch {
	case len(s.Queries) > 1:
		worth *= listedShare
	case !c.settled:
		worth *= guessShare
	}
	return c.chance*worth >= float64(s.tools.Tools[c.tool].Size())+overheadBytes
}

// picks orders the wanted tools, and adds the best of the others.
func (s *search) picks() []Pick {
	wanted := slices.DeleteFunc(slices.Clone(s.candidates), func(c *candidate) bool { return !c.wanted })
	score := func(c *candidate) float64 {
		if c.hit == nil || !c.leads {
			return 0
		}
		return c.hit.Score
	}
	slices.SortStableFunc(wanted, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(number(b.leads), number(a.leads)), cmp.Compare(score(b), score(a)), cmp.Compare(b.chance, a.chance))
	})
	room := cmp.Or(s.Limit, len(wanted)+mostNamed)
	picks := make([]Pick, 0, min(room, len(wanted)+mostNamed))
	for _, c := range wanted[:min(len(wanted), room)] {
		picks = append(picks, s.pick(c))
	}
	for _, hit := range s.runnersUp() {
		if len(picks) < room && !slices.ContainsFunc(picks, func(p Pick) bool { return p.Tool == s.tools.Tools[hit.Index] }) {
			picks = append(picks, s.pick(s.candidate(hit.Index, hit)))
		}
	}
	return picks
}

// runnersUp are the hits of the probes that found anything near, with those that a rule bars last.
func (s *search) runnersUp() []*bm25.Hit {
	var fitting, barred []*bm25.Hit
	for _, p := range s.probes {
		near := p.answered || slices.ContainsFunc(p.Hits, func(hit bm25.Hit) bool {
			return !s.isOwn(hit.Index) && (hit.Fit >= leastNamedFit || share(p.Words, hit.Held) == 1)
		})
		for i := range p.Hits {
			switch hit := &p.Hits[i]; {
			case !near || s.isOwn(hit.Index):
			case p.spells && !p.lists && hit.Spelling == "" && len(s.Queries) > 1:
				// Whoever asks for a tool by name has no use for others with one of its words.
			case hit.Spelling == "" && (s.overreaches(p, hit) || !s.serves(p, hit)):
				barred = append(barred, hit)
			default:
				fitting = append(fitting, hit)
			}
		}
	}
	return append(fitting, barred...)
}

func (s *search) pick(c *candidate) Pick {
	pick := Pick{Tool: s.tools.Tools[c.tool], Chance: c.chance, Wanted: c.wanted}
	if c.hit != nil {
		pick.Exact, pick.Score, pick.Why = c.hit.Spelling != "", c.hit.Score, c.hit.Why
	}
	return pick
}
