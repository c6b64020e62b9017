package choice

import (
	"math"

	"dsh-tool-search/internal/bm25"
)

// The evidence that a task needs a tool. Each is from 0 to about 1.
const (
	bias = iota
	// The tool's share among all the hits, by its score: for a query...
	shareOfHits
	// ...for the part of a query that suits it most, and for the user's message within its server.
	shareOfPart
	nearBestOfMessage
	// The share of its name that the query holds, squared.
	nameInQuery
	// It has a word of the query in its headline that no better tool has.
	newWord
	// Its server has the best tool for a query or a part.
	leadingServer
	// Its server is named, in the query, the category or the message, or is in use.
	namedServer
	// It reads what a best tool's required parameters identify.
	supplier
	// A server's basic tools have short names.
	shortName
	onlyReads
	// The query spells names, so the model knows what it wants.
	besideNames
	featureCount
)

// NeededFeatures name the evidence that a task needs a tool.
var NeededFeatures = []string{
	bias: "bias", shareOfHits: "shareOfHits", shareOfPart: "shareOfPart",
	nearBestOfMessage: "nearBestOfMessage", nameInQuery: "nameInQuery", newWord: "newWord", leadingServer: "leadingServer",
	namedServer: "namedServer", supplier: "supplier", shortName: "shortName", onlyReads: "onlyReads",
	besideNames: "besideNames",
}

const (
	// sharpness turns a gap between scores into odds.
	sharpness = 3
	// mostNamesakes bounds the tools that one name loads.
	mostNamesakes = 5
)

// candidate is a tool that the search has come across.
type candidate struct {
	tool int
	// hit is from the first probe that found it, and nil for a mere sibling.
	hit      *bm25.Hit
	evidence [featureCount]float64
	// admitted is set when the tool may be loaded, and certain when it is loaded whatever its size.
	admitted, certain bool
	// leads is set on the best tool for a query, or for a part where the query has them.
	leads bool
	// settled is set when the tool's server is more than a guess: the model chose it, it is in use,
	// it has the best tools for several parts, or the query is for one thing, so any right tool ends the search.
	settled bool
	chance  float64
	wanted  bool
}

func (c *candidate) note(feature int, value float64) {
	c.evidence[feature] = max(c.evidence[feature], value)
}

func (s *search) candidate(tool int, hit *bm25.Hit) *candidate {
	c := s.byTool[tool]
	if c == nil {
		c = &candidate{tool: tool}
		s.byTool[tool], s.candidates = c, append(s.candidates, c)
	}
	if c.hit == nil || hit != nil && hit.Named && !c.hit.Named {
		c.hit = hit
	}
	return c
}

// weighHits notes what one probe says of its tools.
func (s *search) weighHits(p *probe) {
	if own := s.ownAnswer(p); own != nil {
		c := s.candidate(own.Index, own)
		c.certain, c.leads = true, len(p.eligible) == 0 || own.Relevance >= p.eligible[0].Relevance
	}
	if len(p.eligible) == 0 || p.whole != nil && !p.answered {
		return
	}
	portion := shareOfHits
	if p.whole != nil {
		portion = shareOfPart
	}
	odds := func(hit *bm25.Hit) float64 { return math.Exp(sharpness * (hit.Relevance - p.eligible[0].Relevance)) }
	total := 0.0
	for _, hit := range p.eligible {
		total += odds(hit)
	}
	var covered bm25.WordSet
	namesakes := map[string]int{}
	for i, hit := range p.eligible {
		c := s.candidate(hit.Index, hit)
		c.note(portion, math.Sqrt(odds(hit)/total))
		if p.whole == nil && !p.lists && !p.spells {
			// A query for one thing is its own only part.
			c.note(shareOfPart, math.Sqrt(odds(hit)/total))
		}
		c.note(nameInQuery, hit.Coverage*hit.Coverage)
		if hit.Headed&^covered != 0 {
			c.note(newWord, 1)
		}
		covered |= hit.Headed
		if hit.Named {
			namesakes[hit.Spelling]++
			c.certain = c.certain || namesakes[hit.Spelling] <= mostNamesakes
		}
		c.leads = c.leads || c.certain && hit.Named || i == 0 && p.answered && !p.lists && !p.spells
		c.admitted = c.admitted || p.answered && (!p.selects || p.whole != nil && i == 0) && (!p.spells || s.Message != "")
	}
}

func number(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
