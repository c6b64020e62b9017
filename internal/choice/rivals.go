package choice

import (
	"cmp"
	"slices"
	"strings"

	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/names"
)

// standing is what speaks for a server, apart from its tools' scores.
type standing struct {
	inQuery, inUse, inMessage bool
	// relevance adds up its best tool's in each probe.
	relevance float64
}

func (a standing) compare(b standing) int {
	return cmp.Or(
		cmp.Compare(number(a.inQuery), number(b.inQuery)), cmp.Compare(number(a.inUse), number(b.inUse)),
		cmp.Compare(number(a.inMessage), number(b.inMessage)), cmp.Compare(a.relevance, b.relevance),
	)
}

func (s *search) standingOf(server string) standing {
	if known, ok := s.standing[server]; ok || server == "" {
		return known
	}
	var st standing
	for _, word := range names.Words(strings.ToLower(server)) {
		if word == "mcp" || word == "server" || len(word) < 3 {
			continue
		}
		st.inMessage = st.inMessage || strings.Contains(s.Message, word)
		for _, p := range s.probes {
			st.inQuery = st.inQuery || slices.ContainsFunc(p.Words, func(w bm25.Word) bool { return w.Text == word })
		}
	}
	st.inQuery = st.inQuery || s.Category != nil && s.Category.ID == server
	st.inUse = slices.ContainsFunc(s.Loaded, func(name string) bool { return names.Server(name) == server })
	for _, p := range s.probes {
		st.inQuery = st.inQuery || slices.ContainsFunc(p.services, func(named service) bool { return slices.Contains(named.servers, server) })
		if best := s.bestOf(p, server); best != nil {
			st.relevance += best.Relevance
		}
	}
	s.standing[server] = st
	return st
}

func (s *search) serverOf(hit *bm25.Hit) string { return s.index.Server(hit.Index) }

func (s *search) bestOf(p *probe, server string) *bm25.Hit {
	if at := slices.IndexFunc(p.eligible, func(hit *bm25.Hit) bool { return s.serverOf(hit) == server }); at >= 0 {
		return p.eligible[at]
	}
	return nil
}

// dropRivals keeps one of the servers that do the same job, as long as it has a tool for this probe.
// A page that one browser opened is not there for the other.
func (s *search) dropRivals() {
	const comparedServers, goodEnough = 4, 0.7
	kept := make([][]*bm25.Hit, len(s.probes))
	for i, p := range s.probes {
		var servers []string
		for _, hit := range p.eligible {
			if server := s.serverOf(hit); server != "" && len(servers) < comparedServers && !slices.Contains(servers, server) {
				servers = append(servers, server)
			}
		}
		var dropped []string
		for _, server := range servers {
			if slices.ContainsFunc(servers, func(other string) bool {
				return other != server && s.bestOf(p, other).Relevance >= goodEnough*s.bestOf(p, server).Relevance &&
					cmp.Or(s.standingOf(other).compare(s.standingOf(server)), strings.Compare(server, other)) > 0 && s.tools.Rivals(server, other)
			}) {
				dropped = append(dropped, server)
			}
		}
		kept[i] = slices.DeleteFunc(slices.Clone(p.eligible), func(hit *bm25.Hit) bool {
			// A name is dropped only for a namesake.
			return slices.Contains(dropped, s.serverOf(hit)) && (!hit.Named || slices.ContainsFunc(p.eligible, func(other *bm25.Hit) bool {
				return other.Named && other.Spelling == hit.Spelling && !slices.Contains(dropped, s.serverOf(other))
			}))
		})
	}
	for i, p := range s.probes {
		p.eligible = kept[i]
	}
}
