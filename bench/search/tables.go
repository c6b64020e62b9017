package main

import (
	"fmt"
	"math"
	"runtime"

	"dsh-tool-search/bench/report"
	"dsh-tool-search/internal/quality"
)

func qualityTable(sets []*set) (string, error) {
	rankers := []ranker{ours, plainBM25, miniSearch}
	format := func(f [3]float64) string { return fmt.Sprintf("%.1f / %.1f / %.1f", f[0], f[1], f[2]) }
	table := report.NewTable("Set", "Tools", "Queries", ours.name, plainBM25.name, miniSearch.name)
	means := make([][3]float64, len(rankers))
	for _, s := range sets {
		cells := []string{s.name, fmt.Sprint(len(s.tools)), fmt.Sprint(len(s.queries))}
		for r, ranker := range rankers {
			o, err := ranker.run(s)
			if err != nil {
				return "", err
			}
			var tally quality.Tally
			for q, ranking := range o.Rankings {
				var names []string
				for _, tool := range ranking {
					names = append(names, s.tools[tool].Name)
				}
				tally.Add(names, s.queries[q].Relevant)
			}
			figures := [3]float64{tally.Hit1(), tally.Hit5(), tally.NDCG5()}
			for i, figure := range figures {
				means[r][i] += figure / float64(len(sets))
			}
			cells = append(cells, format(figures))
		}
		table.Row(cells...)
	}
	table.Row("**Mean**", "", "", "**"+format(means[0])+"**", format(means[1]), format(means[2]))
	return table.String(), nil
}

const (
	speedTools         = 6000
	speedQueriesPerSet = 100
	speedRounds        = 5
)

// speedTable pools the sets' tools, and repeats them under other names until there are speedTools.
func speedTable(sets []*set) (string, error) {
	pool := &set{}
	seen := map[string]bool{}
	for _, s := range sets {
		for _, tool := range s.tools {
			if !seen[tool.Name] {
				seen[tool.Name] = true
				pool.tools = append(pool.tools, tool)
			}
		}
		pool.queries = append(pool.queries, s.queries[:min(len(s.queries), speedQueriesPerSet)]...)
	}
	for i := 0; len(pool.tools) < speedTools; i++ {
		again := pool.tools[i]
		again.Name += "_2"
		pool.tools = append(pool.tools, again)
	}
	pool.tools = pool.tools[:speedTools]

	table := report.NewTable(fmt.Sprintf("%d tools, %d queries", speedTools, len(pool.queries)), "Indexing", "One query")
	for _, ranker := range []ranker{ours, miniSearch} {
		indexMs, searchMs := math.Inf(1), math.Inf(1)
		for range speedRounds {
			// Two collections empty the ranker's memory of words, so that each round starts cold.
			runtime.GC()
			runtime.GC()
			o, err := ranker.run(pool)
			if err != nil {
				return "", err
			}
			indexMs, searchMs = min(indexMs, o.IndexMs), min(searchMs, o.SearchMs)
		}
		table.Row(ranker.name, fmt.Sprintf("%.0f ms", indexMs), fmt.Sprintf("%.3f ms", searchMs/float64(len(pool.queries))))
	}
	return table.String(), nil
}
