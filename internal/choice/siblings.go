package choice

import (
	"math"
	"slices"
	"strings"

	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/names"
)

const (
	// The other tools of a larger server are too unlikely to be worth weighing.
	mostSiblings = 40
	// A query of up to this many words asks for one thing.
	longestBriefQuery = 4
)

// onlySpells reports whether all that the request found, it asked for by name.
func (s *search) onlySpells() bool {
	return !slices.ContainsFunc(s.probes, func(p *probe) bool { return p.answered && !p.spells })
}

// leaders counts the best tools that each server has.
func (s *search) leaders() map[string]int {
	leaders := map[string]int{}
	for _, c := range s.candidates {
		if server := s.index.Server(c.tool); c.leads && server != "" {
			leaders[server]++
		}
	}
	return leaders
}

// admitSiblings brings in the other tools of the best tools' servers, unless the request shuts them out.
func (s *search) admitSiblings() {
	isOpen := func(p *probe) bool { return !p.selects && len(p.required) == 0 }
	if !slices.ContainsFunc(s.probes, isOpen) || s.onlySpells() && s.Message == "" {
		return
	}
	asked := bm25.Unstated
	for _, p := range s.probes {
		asked = max(asked, p.Effect)
	}
	mild := func(tool int) bool {
		effect := s.index.Effect(tool)
		return effect < bm25.Changes || effect == bm25.Changes && asked > bm25.Reads
	}
	var done []string
	for _, leader := range slices.Clone(s.candidates) {
		server := s.index.Server(leader.tool)
		if !leader.leads || server == "" {
			continue
		}
		for _, tool := range s.tools.Prerequisites(leader.tool).Suppliers {
			c := s.candidate(tool, nil)
			c.admitted, c.evidence[supplier] = true, 1
		}
		if slices.Contains(done, server) {
			continue
		}
		done = append(done, server)
		from, to := s.tools.ServerTools(server)
		for tool := from; tool < to && to-from <= mostSiblings; tool++ {
			if mild(tool) {
				s.candidate(tool, nil).admitted = true
			}
		}
		if s.Message != "" {
			s.weighMessage(func(tool int) bool { return from <= tool && tool < to && mild(tool) })
		}
	}
}

// weighMessage ranks one server's tools for the user's message. The message never brings in a
// server: on its own it fits too many tools by chance.
func (s *search) weighMessage(among func(tool int) bool) {
	hits := s.index.Search(s.Message, bm25.Options{Limit: partDepth, Brief: true, Filter: among}).Hits
	for _, hit := range hits {
		c := s.candidate(hit.Index, nil)
		c.note(nearBestOfMessage, math.Exp(sharpness*(hit.Relevance-hits[0].Relevance)/2))
		c.admitted = true
	}
}

// weighServers notes what speaks for each candidate apart from the queries' scores.
func (s *search) weighServers() {
	leaders, onlySpells := s.leaders(), s.onlySpells()
	forOneThing := len(s.probes) == 1 && len(s.probes[0].Words) <= longestBriefQuery
	for _, c := range s.candidates {
		if !c.admitted {
			continue
		}
		server, short := names.Split(s.tools.Names[c.tool])
		st := s.standingOf(server)
		c.note(bias, 1)
		c.note(leadingServer, number(leaders[server] > 0))
		c.note(namedServer, number(st.inQuery || st.inMessage || st.inUse))
		c.note(shortName, min(1, 8/float64(1+len(strings.TrimPrefix(short, server)))))
		c.note(onlyReads, number(s.index.Effect(c.tool) == bm25.Reads))
		c.note(besideNames, number(onlySpells))
		c.settled = s.inCategory(c.tool) || st.inUse || leaders[server] > 1 || forOneThing
	}
}
