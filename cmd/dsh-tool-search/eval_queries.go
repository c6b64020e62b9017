package main

import (
	"slices"

	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/choice"
	"dsh-tool-search/internal/quality"
	"dsh-tool-search/internal/userfile/textfile"
	"dsh-tool-search/internal/userfile/toolfile"
)

func evalQueries(out output, s *session, path string) error {
	queries, err := toolfile.ReadQueries(path)
	if err != nil {
		return err
	}
	tools, file := s.view.Catalog, textfile.Name(path)
	var labels []label
	for _, query := range queries {
		labels = appendLabels(labels, query.Relevant, query.Line)
	}
	if err := checkLabels(tools, labels, file); err != nil {
		return err
	}
	var tally quality.Tally
	noTool, quiet, gotten := 0, 0, 0
	for _, query := range queries {
		result, err := s.choose(s.request, query.Text)
		if err != nil {
			warnf("%s:%d: %v, and counts as a miss", file, query.Line, err)
		}
		if len(query.Relevant) == 0 {
			noTool++
			if err == nil && !slices.ContainsFunc(result.Picks, func(pick choice.Pick) bool { return s.status(pick) == loaded }) {
				quiet++
			}
			continue
		}
		if slices.ContainsFunc(result.Picks, func(pick choice.Pick) bool {
			return s.status(pick) != candidate && slices.Contains(query.Relevant, pick.Tool.Name)
		}) {
			gotten++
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
		out.printf("loaded   %.1f\n", 100*float64(gotten)/float64(tally.Queries))
	}
	printNoTool(out, noTool, quiet)
	return nil
}
