package main

import (
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/choice"
	"dsh-tool-search/internal/quality"
	"dsh-tool-search/internal/userfile/textfile"
	"dsh-tool-search/internal/userfile/toolfile"
)

// mostWarnings keeps a mismatched pair of files from filling the screen.
const mostWarnings = 5

var evalCommand = command{
	name:      "eval",
	arguments: "--catalog FILE --queries FILE",
	summary:   "measure the search on labelled queries",
	details:   "Searches for each query, and prints hit@1, hit@5 and nDCG@5 in percent.\nA query with \"relevant\": [] is counted apart, and is right when it loads nothing.",
	setUp: func(flags *pflag.FlagSet) action {
		catalogPaths := catalogFlag(flags)
		queriesPath := flags.String("queries", "", "a `FILE` with one {\"query\": \"...\", \"relevant\": [\"tool_name\"]} a line")
		return func(out output, arguments []string) error {
			if err := noArguments(arguments); err != nil {
				return err
			}
			return eval(out, *catalogPaths, *queriesPath)
		}
	},
}

func eval(out output, catalogPaths []string, queriesPath string) error {
	switch {
	case queriesPath == "":
		return usagef("--queries FILE is required")
	case queriesPath == textfile.Stdin && slices.Contains(catalogPaths, textfile.Stdin):
		return usagef("stdin cannot hold both the catalog and the queries")
	}
	tools, err := loadCatalog(catalogPaths)
	if err != nil {
		return err
	}
	queries, err := toolfile.ReadQueries(queriesPath)
	if err != nil {
		return err
	}
	file := textfile.Name(queriesPath)
	if err := checkLabels(tools, queries, file); err != nil {
		return err
	}
	var tally quality.Tally
	noTool, noLoad := 0, 0
	for _, query := range queries {
		result, err := rank(tools, query.Text, choice.Request{})
		if err != nil {
			warnf("%s:%d: %v, and counts as a miss", file, query.Line, err)
		}
		if len(query.Relevant) == 0 {
			noTool++
			if err == nil && !slices.ContainsFunc(result.Picks, func(pick choice.Pick) bool { return pick.Wanted }) {
				noLoad++
			}
			continue
		}
		var ranked []string
		if err == nil {
			for _, hit := range tools.Search(query.Text, bm25.Options{Limit: quality.Depth}).Hits {
				ranked = append(ranked, tools.Names[hit.Index])
			}
		}
		tally.Add(ranked, query.Relevant)
	}
	out.printf("tools    %d\nqueries  %d\n", len(tools.Tools), tally.Queries)
	if tally.Queries > 0 {
		out.printf("hit@1    %.1f\nhit@5    %.1f\nnDCG@5   %.1f\n", tally.Hit1(), tally.Hit5(), tally.NDCG5())
	}
	if noTool > 0 {
		out.printf("no-tool  %d\nno-load  %.1f\n", noTool, 100*float64(noLoad)/float64(noTool))
	}
	return nil
}

// checkLabels points out labels that no search could find, since they would lower the figures in silence.
func checkLabels(tools *catalog.Catalog, queries []toolfile.Query, file string) error {
	labels, unknown := 0, 0
	for _, query := range queries {
		for _, name := range query.Relevant {
			labels++
			if tools.Get(name) != nil {
				continue
			}
			if unknown++; unknown <= mostWarnings {
				warnf("%s:%d: %.100q is not in the catalog%s", file, query.Line, name, didYouMean(name, tools.Names))
			}
		}
	}
	if labels > 0 && unknown == labels {
		return fmt.Errorf("%s: none of the relevant tools is in the catalog", file)
	}
	if unknown > 0 {
		warnf("%s: labels that name no tool count as misses: %d of %d", file, unknown, labels)
	}
	return nil
}
