package main

import (
	"encoding/json"

	"github.com/tidwall/gjson"

	"dsh-tool-search/bench/workload"
	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/userfile/toolfile"
	"dsh-tool-search/test/harness"
)

// A variant is one way of giving an agent its tools.
type variant struct {
	name string
	// tarball is the plugin to install, if any.
	tarball func(harness.T) string
	learns  bool
}

var (
	noPlugin = &variant{name: "No plugin"}
	older    = &variant{name: "Older design"}
	current  = &variant{name: "This version", tarball: harness.Tarball, learns: true}
	floor    = &variant{name: "Floor"}
)

func released(tarball string) *variant {
	return &variant{name: "0.1.0", tarball: func(harness.T) string { return tarball }}
}

// routes are those that have to be played. They differ only in how they take a change of tools.
func (v *variant) routes() []string {
	if v == noPlugin || v == floor {
		return []string{harness.Flash}
	}
	return []string{harness.Flash, harness.Pro}
}

// olderSearch stands in for the older plugins at their cheapest: one small tool, a short result, and no overview.
var olderSearch = harness.Tool{
	Name:        names.ToolSearch,
	Description: "Search the hidden tools. The five best matches become callable in your next response.",
	Parameters:  json.RawMessage(`{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}`),
	Reply:       "The best matches are now callable.",
}

// olderMatches returns the five best tools of each search that are not declared yet. It lends the older design our
// ranker, which is better than its own, and takes a category as more words of the query.
func olderMatches(tools *catalog.Catalog, request *harness.Request, searches []toolfile.Call) []harness.Tool {
	var matches []catalog.Definition
	taken := map[string]bool{}
	for _, search := range searches {
		arguments := gjson.ParseBytes(search.Arguments)
		for _, hit := range tools.Search(arguments.Get("category").Str+" "+arguments.Get("query").Str, bm25.Options{Limit: 5}).Hits {
			if tool := tools.Tools[hit.Index]; !request.Declares(tool.Name) && !taken[tool.Name] {
				matches, taken[tool.Name] = append(matches, tool.Definition), true
			}
		}
	}
	return fixtures(matches)
}

func fixtures(definitions []catalog.Definition) []harness.Tool {
	tools := workload.Fixtures(definitions)
	for i := range tools {
		tools[i].Reply = reading
	}
	return tools
}
