package main

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"dsh-tool-search/bench/peer"
	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/quality"
)

type ranker struct {
	name string
	run  func(*set) (peer.Outcome, error)
}

var (
	ours       = ranker{"dsh-tool-search", runOurs}
	plainBM25  = ranker{"Plain BM25", runPlainBM25}
	miniSearch = ranker{"MiniSearch", runMiniSearch}
)

func runOurs(s *set) (peer.Outcome, error) {
	var o peer.Outcome
	start := time.Now()
	index := s.index()
	o.IndexMs, start = time.Since(start).Seconds()*1000, time.Now()
	for _, query := range s.queries {
		var ranking []int
		for _, hit := range index.Search(query.Text, bm25.Options{Limit: quality.Depth}).Hits {
			ranking = append(ranking, hit.Index)
		}
		o.Rankings = append(o.Rankings, ranking)
	}
	o.SearchMs = time.Since(start).Seconds() * 1000
	return o, nil
}

var plainWord = regexp.MustCompile(`\p{Han}|[^\p{Han}\PL]+|\pN+`)

// runPlainBM25 is the textbook: one field, stemmed words and single Han characters, k1 1.2, b 0.75.
func runPlainBM25(s *set) (peer.Outcome, error) {
	const k1, b = 1.2, 0.75
	counts := map[string]map[int]float64{}
	lengths := make([]float64, len(s.tools))
	size, meanLength := float64(len(s.tools)), 0.0
	for i, d := range peer.Documents(s.tools) {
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
	for _, query := range s.queries {
		scores := map[int]float64{}
		for _, word := range stems(query.Text) {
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
	words := plainWord.FindAllString(strings.ToLower(text), -1)
	for i, word := range words {
		env := snowballstem.NewEnv(word)
		english.Stem(env)
		words[i] = env.Current()
	}
	return words
}

func runMiniSearch(s *set) (peer.Outcome, error) {
	return peer.MiniSearch(s.tools, s.texts(), quality.Depth)
}
