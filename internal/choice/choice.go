// Package choice decides which of the ranked tools a search loads, and which it only names.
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
	// Absent are those of Unmatched that are a query's subject, such as a service that is not installed.
	Absent []string
	// Foreign is set when the query is in a language that no tool is written in and that can't be translated.
	Foreign bool
	// Blank is set when the query has no word to search for, as in "*" or "all tools".
	Blank bool
}

const (
	// Below loadFit the best tool is only named, and below listFit nothing is.
	loadFit = 0.58
	listFit = 0.42
	// loadMargin is how far below the best score a tool is still loaded.
	loadMargin = 0.3
)

// Choose answers a search.
func Choose(tools *catalog.Catalog, request Request) Result {
	options := bm25.Options{Limit: request.Limit, Explain: request.Explain}
	if request.Category != nil {
		options.Filter = func(i int) bool { return tools.CategoryOf(i) == request.Category }
	}
	found := tools.Search(strings.Join(request.Queries, ", "), options)
	result := Result{Unmatched: found.Unmatched}
	if len(found.Hits) == 0 {
		return result
	}
	best := found.Hits[0]
	if !best.Exact && !best.HoldsEveryWord && best.Fit < listFit {
		return result
	}
	for _, hit := range found.Hits {
		wanted := hit.Named
		if !best.Exact {
			wanted = (best.HoldsEveryWord || best.Fit >= loadFit) && hit.Score >= best.Score-loadMargin
		}
		result.Picks = append(result.Picks, Pick{
			Tool: tools.Tools[hit.Index], Chance: min(1, hit.Fit), Wanted: wanted, Exact: hit.Exact, Score: hit.Score, Why: hit.Why,
		})
	}
	return result
}
