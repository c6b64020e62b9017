package main

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"dsh-tool-search/bench/peer"
	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/quality"
)

// A ranker returns the positions of the best tools for each query.
type ranker func(tools []catalog.Definition, queries []string) (peer.Outcome, error)

func index(tools []catalog.Definition) *bm25.Index {
	entries := make([]*bm25.Entry, len(tools))
	for i, tool := range tools {
		entries[i] = bm25.Analyse(bm25.Doc{Name: tool.Name, Description: tool.Description, Parameters: tool.Parameters})
	}
	return bm25.NewIndex(entries)
}

func ours(tools []catalog.Definition, queries []string) (peer.Outcome, error) {
	var o peer.Outcome
	index := index(tools)
	for _, query := range queries {
		var ranking []int
		for _, hit := range index.Search(query, bm25.Options{Limit: quality.Depth}).Hits {
			ranking = append(ranking, hit.Index)
		}
		o.Rankings = append(o.Rankings, ranking)
	}
	return o, nil
}

var plainWord = regexp.MustCompile(`\p{Han}|[^\p{Han}\PL]+|\pN+`)

// plainBM25 is the textbook: one field, stop words, stemmed words and single Han characters, k1 1.2, b 0.75.
func plainBM25(tools []catalog.Definition, queries []string) (peer.Outcome, error) {
	const k1, b = 1.2, 0.75
	counts := map[string]map[int]float64{}
	lengths := make([]float64, len(tools))
	size, meanLength := float64(len(tools)), 0.0
	for i, d := range peer.Documents(tools) {
		for _, word := range stems(d.Name + " " + d.Description + " " + d.Parameters) {
			if counts[word] == nil {
				counts[word] = map[int]float64{}
			}
			counts[word][i]++
			lengths[i]++
		}
		meanLength += lengths[i] / size
	}
	var o peer.Outcome
	for _, query := range queries {
		scores := map[int]float64{}
		for _, word := range stems(query) {
			idf := math.Log((size + 1) / (float64(len(counts[word])) + 0.5))
			for i, count := range counts[word] {
				scores[i] += idf * count / (count + k1*(1-b+b*lengths[i]/meanLength))
			}
		}
		ranking := slices.SortedFunc(maps.Keys(scores), func(i, j int) int { return cmp.Or(cmp.Compare(scores[j], scores[i]), i-j) })
		o.Rankings = append(o.Rankings, ranking[:min(len(ranking), quality.Depth)])
	}
	return o, nil
}

func stems(text string) []string {
	words := slices.DeleteFunc(plainWord.FindAllString(strings.ToLower(text), -1), bm25.IsStopWord)
	for i, word := range words {
		env := snowballstem.NewEnv(word)
		english.Stem(env)
		words[i] = env.Current()
	}
	return words
}

func miniSearch(tools []catalog.Definition, queries []string) (peer.Outcome, error) {
	return peer.MiniSearch(tools, queries, quality.Depth)
}
