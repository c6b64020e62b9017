package choice

import (
	"cmp"
	"slices"
	"strings"

	"dsh-tool-search/internal/bm25"
)

// nearlyAsGood is the share of a score within which the ranker can't tell two tools apart.
const nearlyAsGood = 0.85

// sift finds the hits that may be loaded. These are rules, since no chance makes up for breaking one.
func (s *search) sift(p *probe) {
	p.eligible = make([]*bm25.Hit, 0, len(p.Hits))
	for i := range p.Hits {
		if hit := &p.Hits[i]; hit.Named || !s.isOwn(hit.Index) && s.serves(p, hit) && !s.overreaches(p, hit) {
			p.eligible = append(p.eligible, hit)
		}
	}
	slices.SortStableFunc(p.eligible, func(a, b *bm25.Hit) int { return cmp.Compare(b.Relevance, a.Relevance) })
}

// overreaches reports whether a tool does more than the query asks for.
func (s *search) overreaches(p *probe, hit *bm25.Hit) bool {
	const longestNoun = 3
	effect := s.index.Effect(hit.Index)
	switch {
	case effect < bm25.Changes || effect <= p.Effect || p.holdsAny(s.tools.OwnKeywords(s.tools.Tools[hit.Index])):
		return false
	case effect == bm25.Destroys:
		return hit.Coverage < 1
	case p.Effect != bm25.Unstated:
		return p.Effect == bm25.Reads
	case len(p.Words) > longestNoun || p.holdsAny(s.tools.Keywords(hit.Index)):
		return false
	}
	// A bare noun means the tool that reads it. Where there is none, as for "pivot table", it means the one that makes it.
	return slices.ContainsFunc(p.Hits, func(other bm25.Hit) bool {
		return s.index.Effect(other.Index) < bm25.Changes && !s.isOwn(other.Index) && other.Headed != 0 && other.Headed&hit.Headed == hit.Headed &&
			(len(p.Words) == 1 || hit.Coverage > 0 && share(p.Words, other.Headed) == 1 && other.Relevance >= nearlyAsGood*hit.Relevance)
	})
}

func (p *probe) holdsAny(keywords []string) bool {
	return slices.ContainsFunc(keywords, func(keyword string) bool {
		return strings.Contains(strings.ToLower(p.text), strings.ToLower(keyword))
	})
}
