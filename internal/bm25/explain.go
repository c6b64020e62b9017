package bm25

import (
	"cmp"
	"slices"
)

// explain splits a score into its parts, largest first.
func (s *scorer) explain(c *scored) []Contribution {
	p := c.parts
	var why []Contribution
	for _, part := range append(s.contributions(c.tool),
		Contribution{Field: "exact", Score: float64(c.bonus)},
		Contribution{Field: "meaning", Score: float64(p.meaning)},
		Contribution{Field: "coverage", Score: float64(p.coverage)},
	) {
		if part.Field != "exact" {
			part.Score *= float64(p.kept)
		}
		if at := slices.IndexFunc(why, func(c Contribution) bool { return c.Word == part.Word && c.Field == part.Field }); at >= 0 {
			why[at].Score += part.Score
		} else if part.Score > 0 {
			why = append(why, part)
		}
	}
	slices.SortStableFunc(why, func(a, b Contribution) int { return cmp.Compare(b.Score, a.Score) })
	return why
}

// contributions says what each concept adds to a tool's BM25F score, and leaves out those that add nothing.
func (s *scorer) contributions(tool int) []Contribution {
	var all []Contribution
	mentions := s.index.entries[tool].mentions
	for _, c := range s.concepts {
		best := Contribution{Word: c.typed}
		for _, w := range c.wordings {
			if w.instructed {
				score := float64(c.score(w.share, instructionStrength))
				if score > best.Score && slices.ContainsFunc(w.postings, func(p posting) bool { return p.tool() == tool }) {
					best.Score, best.Field = score, "instructions"
				}
				continue
			}
			at := slices.IndexFunc(mentions, func(m mention) bool { return m.term() == w.term })
			if at < 0 {
				continue
			}
			if score := float64(c.score(w.share, mentions[at].strength())); score > best.Score {
				best.Score, best.Field = score, fields[mentions[at].field()].label
			}
		}
		if best.Score > 0 {
			all = append(all, best)
		}
	}
	return all
}
