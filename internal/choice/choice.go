// Package choice decides which of the ranked tools a search loads, and which it only names.
//
// Each query, and each part of one, is a probe of the ranker. Rules set aside the hits that must not
// be loaded. Two fitted models then say whether a probe is answered at all, and how likely the task is
// to need each tool. A tool is wanted when that chance pays for its size.
package choice

import (
	"strings"

	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/catalog"
)

// Request is one search, with what is known of the session.
type Request struct {
	// Queries are one or more, as the model typed them. They may hold select:a,b and +word.
	Queries []string
	// Category is the model's category, or nil.
	Category *catalog.Category
	// Limit is the most tools in the result, where the user or the model set one. Zero leaves it to Choose.
	Limit int
	// Message is the start of the user's latest message, and may be empty.
	Message string
	// Visible tells the tools that need no load: DSH's own and the pinned ones. It may be nil.
	Visible func(name string) bool
	// Loaded are the tools that the session has loaded, so their servers are in use.
	Loaded []string
	// Instructions are the MCP servers' instructions, by server.
	Instructions map[string]string
	// Explain fills Pick.Why.
	Explain bool
}

// Pick is a tool in a result.
type Pick struct {
	Tool *catalog.Tool
	// Chance is the chance that the task needs the tool.
	Chance float64
	// Wanted is set when the chance pays for the tool's size: load it, or say that the model has it
	// already. The other picks are only named.
	Wanted bool
	// Exact is set when the query spells the tool's name.
	Exact bool
	// Score is the ranker's score, and Why holds its parts.
	Score float64
	Why   []bm25.Contribution
}

// Result is the answer to a Request.
type Result struct {
	// Picks are best first, with the wanted ones before the rest.
	Picks []Pick
	// Unmatched are the words, as typed, that no tool mentions.
	Unmatched []string
	// Absent are the queries' subjects that no tool is for, such as a service that is not installed.
	// They are among Unmatched too, unless some tool mentions the service in passing.
	Absent []string
	// Unanswered are the queries for which nothing is wanted, where others of the request have an answer.
	Unanswered []string
	// Foreign is set when the query is in a language that no tool is written in and that can't be translated.
	Foreign bool
	// Blank is set when the query has no word to search for, as in "*" or "all tools".
	Blank bool
}

// mostMessageBytes is how much of the user's message is read.
const mostMessageBytes = 600

// Choose answers a search.
func Choose(tools *catalog.Catalog, request Request) Result { return fitted().Choose(tools, request) }

// Choose answers a search with these weights.
func (m Model) Choose(tools *catalog.Catalog, request Request) Result {
	s := m.gather(tools, request)
	if len(s.probes) == 0 {
		return Result{Blank: true}
	}
	s.decide()
	result := Result{Picks: s.picks()}
	s.remark(&result)
	return result
}

// gather runs the ranker and collects the evidence for each tool.
func (m Model) gather(tools *catalog.Catalog, request Request) *search {
	s := &search{Request: request, model: m, tools: tools, index: tools.Index(), standing: map[string]standing{}, byTool: make(map[int]*candidate, 2*wholeDepth)}
	s.Limit, s.Message = max(s.Limit, 0), strings.ToLower(s.Message[:min(len(s.Message), mostMessageBytes)])
	for server, text := range s.Instructions {
		s.instructions = append(s.instructions, tools.Instructions(server, text).Words)
	}
	for _, q := range parseQueries(s.Queries) {
		s.probeQuery(q)
	}
	for _, p := range s.probes {
		s.sift(p)
	}
	s.dropRivals()
	for _, p := range s.probes {
		p.answered = s.isAnswered(p) || s.keepSearchTools(p)
		s.weighHits(p)
	}
	s.admitSiblings()
	s.weighServers()
	return s
}
