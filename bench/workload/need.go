package workload

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/names"
)

const matchesPerSearch = 5

// A Ranker searches some tools as the plugin does by default.
type Ranker struct{ index *catalog.Catalog }

// NewRanker indexes the definitions.
func NewRanker(definitions []catalog.Definition) Ranker {
	tools := make([]*catalog.Tool, len(definitions))
	for i, definition := range definitions {
		tools[i] = catalog.NewTool(definition)
	}
	defaults, _ := config.Parse(nil) // The defaults have no faults.
	return Ranker{catalog.New(tools, defaults)}
}

// Matches returns a query's five best tools.
func (r Ranker) Matches(query string) []catalog.Definition {
	var matches []catalog.Definition
	for _, hit := range r.index.Search(query, bm25.Options{Limit: matchesPerSearch}).Hits {
		matches = append(matches, r.index.Tools[hit.Index].Definition)
	}
	return matches
}

// A Need is a tool that a task has to call, with the query that a model would look for it with.
type Need struct {
	Tool      catalog.Definition
	Query     string
	Arguments json.RawMessage
	// Matches are the query's five best tools.
	Matches []catalog.Definition
}

// Needs pairs each query with the best of its five matches that is labelled as relevant, so that
// every way of loading can finish the same task. It passes over a query that has none, or that
// spells the tool's name, and gives no tool twice.
func (s *Set) Needs() []Need {
	ranker := NewRanker(s.Tools)
	var needs []Need
	taken := map[string]bool{}
	for _, query := range s.Queries {
		matches := ranker.Matches(query.Text)
		best := slices.IndexFunc(matches, func(tool catalog.Definition) bool { return slices.Contains(query.Relevant, tool.Name) })
		if best < 0 {
			continue
		}
		tool := matches[best]
		arguments, valid := ArgumentsFor(tool)
		if valid && !taken[tool.Name] && !strings.Contains(query.Text, names.Short(tool.Name)) {
			taken[tool.Name] = true
			needs = append(needs, Need{tool, query.Text, arguments, matches})
		}
	}
	return needs
}

// ArgumentsFor makes arguments for a tool, and says whether its schema accepts them.
func ArgumentsFor(tool catalog.Definition) (arguments json.RawMessage, valid bool) {
	arguments, err := json.Marshal(example(gjson.ParseBytes(tool.Parameters)))
	return arguments, err == nil && arguments[0] == '{' && len(catalog.NewTool(tool).Check(arguments)) == 0
}

// example returns a small value that most schemas accept.
func example(schema gjson.Result) any {
	if choice := schema.Get("enum.0"); choice.Exists() {
		return choice.Value()
	}
	switch schema.Get("type").String() {
	case "object":
		object, properties := map[string]any{}, schema.Get("properties").Map()
		for _, name := range schema.Get("required").Array() {
			object[name.Str] = example(properties[name.Str])
		}
		return object
	case "array":
		return []any{example(schema.Get("items"))}
	case "integer", "number":
		return 1
	case "boolean":
		return true
	}
	return "example"
}
