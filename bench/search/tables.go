package main

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"dsh-tool-search/bench/labelled"
	"dsh-tool-search/bench/report"
	"dsh-tool-search/bench/workload"
	"dsh-tool-search/internal/choice"
	"dsh-tool-search/internal/quality"
	"dsh-tool-search/test/harness"
)

func texts(queries []labelled.Query) []string {
	var all []string
	for _, query := range queries {
		all = append(all, query.Text)
	}
	return all
}

func rankingTable(t harness.T, sets []*labelled.Set) string {
	rankers := []ranker{ours, plainBM25, miniSearch}
	format := func(hit1, hit5 float64) string { return fmt.Sprintf("%.1f / %.1f", hit1, hit5) }
	table := report.NewTable("Set", "Tools", "Queries", "dsh-tool-search", "Plain BM25", "MiniSearch")
	hit1, hit5 := make([]float64, len(rankers)), make([]float64, len(rankers))
	for _, set := range sets {
		queries := slices.DeleteFunc(slices.Clone(set.Queries), func(q labelled.Query) bool { return len(q.Relevant) == 0 })
		cells := []string{set.Name, fmt.Sprint(len(set.Tools)), fmt.Sprint(len(queries))}
		for r, rank := range rankers {
			outcome, err := rank(set.Tools, texts(queries))
			workload.Check(t, err)
			var tally quality.Tally
			for q, ranking := range outcome.Rankings {
				var names []string
				for _, tool := range ranking {
					names = append(names, set.Tools[tool].Name)
				}
				tally.Add(names, queries[q].Relevant)
			}
			hit1[r] += tally.Hit1() / float64(len(sets))
			hit5[r] += tally.Hit5() / float64(len(sets))
			cells = append(cells, format(tally.Hit1(), tally.Hit5()))
		}
		table.Row(cells...)
	}
	table.Row("**Mean**", "", "", format(hit1[0], hit5[0]), format(hit1[1], hit5[1]), format(hit1[2], hit5[2]))
	return table.String()
}

const (
	speedTools         = 6000
	speedQueriesPerSet = 100
	speedRounds        = 5
)

// speedPool pools the sets' tools, and repeats them under other names until there are speedTools.
func speedPool(sets []*labelled.Set) *labelled.Set {
	pool, seen := &labelled.Set{}, map[string]bool{}
	for _, set := range sets {
		for _, tool := range set.Tools {
			if !seen[tool.Name] {
				seen[tool.Name], pool.Tools = true, append(pool.Tools, tool)
			}
		}
		pool.Queries = append(pool.Queries, set.Queries[:min(len(set.Queries), speedQueriesPerSet)]...)
	}
	for i := 0; len(pool.Tools) < speedTools; i++ {
		again := pool.Tools[i]
		again.Name += "_2"
		pool.Tools = append(pool.Tools, again)
	}
	pool.Tools = pool.Tools[:speedTools]
	return pool
}

func speedTable(t harness.T, sets []*labelled.Set) string {
	pool := speedPool(sets)
	queries := texts(pool.Queries)
	milliseconds := func(work func()) float64 {
		// Two collections empty the ranker's memory of words, so that each round starts cold.
		runtime.GC()
		runtime.GC()
		start := time.Now()
		work()
		return time.Since(start).Seconds() * 1000
	}
	indexing, searching, peerIndexing, peerSearching := math.Inf(1), math.Inf(1), math.Inf(1), math.Inf(1)
	for range speedRounds {
		indexing = min(indexing, milliseconds(func() { index(pool.Tools) }))
		session := pool.Session(nil)
		session.Tools.Prepare()
		searching = min(searching, milliseconds(func() {
			for _, query := range queries {
				choice.Choose(session.Tools, choice.Request{Queries: []string{query}, Visible: session.Visible})
			}
		}))
		outcome, err := miniSearch(pool.Tools, queries)
		workload.Check(t, err)
		peerIndexing, peerSearching = min(peerIndexing, outcome.IndexMs), min(peerSearching, outcome.SearchMs)
	}
	table := report.NewTable(fmt.Sprintf("%d tools, %d queries", speedTools, len(queries)), "Indexing", "One search")
	row := func(name string, indexing, searching float64) {
		table.Row(name, fmt.Sprintf("%.0f ms", indexing), fmt.Sprintf("%.3f ms", searching/float64(len(queries))))
	}
	row("dsh-tool-search, ranking and choosing", indexing, searching)
	row("MiniSearch", peerIndexing, peerSearching)
	return table.String() + "\nOn " + report.Hardware() + ".\n"
}
