package main

import (
	"fmt"
	"math"
	"runtime"
	"slices"

	"dsh-tool-search/bench/report"
	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/quality"
	"dsh-tool-search/internal/userfile/toolfile"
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

func restraintTable(sets []*set) (string, error) {
	format := func(name string, f [5]float64) []string {
		return []string{name, fmt.Sprintf("%.1f%%", f[0]), fmt.Sprintf("%.2f", f[1]), fmt.Sprintf("%.1f%%", f[2]),
			fmt.Sprintf("%.1f%%", f[3]), fmt.Sprintf("%.1f%%", f[4])}
	}
	table := report.NewTable("Catalog", "Own name first", "Tools loaded", "A right one loaded", "Own queries that load nothing",
		"Other sets' queries that load nothing")
	var means [5]float64
	for _, s := range sets {
		index := s.index()
		own := measureLoading(s, index, s.queries)
		figures := [5]float64{ownNameFirst(s, index), own.tools, own.right, own.nothing, foreignLoadingNothing(s, index, sets)}
		for i, figure := range figures {
			means[i] += figure / float64(len(sets))
		}
		table.Row(format(s.name, figures)...)
	}
	table.Row(format("**Mean**", means)...)
	return table.String(), nil
}

// loading holds the mean number of tools loaded, and the percentages of queries that loaded a right one or none.
type loading struct{ tools, right, nothing float64 }

func measureLoading(s *set, index *bm25.Index, queries []toolfile.Query) loading {
	var l loading
	each := 1 / float64(len(queries))
	for _, query := range queries {
		loaded := slices.DeleteFunc(index.Search(query.Text, bm25.Options{}).Hits, func(hit bm25.Hit) bool { return !hit.Load })
		l.tools += each * float64(len(loaded))
		if len(loaded) == 0 {
			l.nothing += 100 * each
		}
		if slices.ContainsFunc(loaded, func(hit bm25.Hit) bool { return slices.Contains(query.Relevant, s.tools[hit.Index].Name) }) {
			l.right += 100 * each
		}
	}
	return l
}

// foreignLoadingNothing is the mean over the sets with another catalog, or NaN if there is none.
func foreignLoadingNothing(s *set, index *bm25.Index, sets []*set) float64 {
	var total, count float64
	for _, other := range sets {
		if !slices.EqualFunc(s.tools, other.tools, func(a, b catalog.Definition) bool { return a.Name == b.Name }) {
			total += measureLoading(s, index, other.queries).nothing
			count++
		}
	}
	return total / count
}

func ownNameFirst(s *set, index *bm25.Index) float64 {
	first := 0
	for _, tool := range s.tools {
		if hits := index.Search(tool.Name, bm25.Options{}).Hits; len(hits) > 0 && s.tools[hits[0].Index].Name == tool.Name {
			first++
		}
	}
	return 100 * float64(first) / float64(len(s.tools))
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
