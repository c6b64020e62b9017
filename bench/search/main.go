// Command search measures the ranker beside plain BM25 and MiniSearch, and what searches load, and
// rewrites the figures in docs/search.md. Run it from the repository's root.
package main

import (
	"flag"

	"dsh-tool-search/bench/labelled"
	"dsh-tool-search/bench/report"
	"dsh-tool-search/bench/workload"
	"dsh-tool-search/internal/quality"
	"dsh-tool-search/test/harness"
)

func main() {
	folder := flag.String("sets", "", "`folder` of sets, each a folder with tools.json and queries.jsonl")
	page := flag.String("page", "docs/search.md", "the `file` whose figures are rewritten; empty only prints them")
	flag.Parse()
	harness.Main(func(t harness.T) {
		sets, err := labelled.ReadAll(*folder)
		workload.Check(t, err)
		own := workload.OwnTools(t)
		loading := labelled.LoadingTable(sets, func(set *labelled.Set) quality.Session { return set.Session(own) })
		workload.Check(t, report.Publish(*page, "loading", loading))
		workload.Check(t, report.Publish(*page, "ranking", rankingTable(t, sets)))
		workload.Check(t, report.Publish(*page, "speed", speedTable(t, sets)))
	})
}
