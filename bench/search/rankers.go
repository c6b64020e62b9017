package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/quality"
)

// outcome is one ranker's answer to a set. Its JSON form is what minisearch.mjs prints.
type outcome struct {
	// Rankings holds the positions of the best tools for each query.
	Rankings [][]int `json:"rankings"`
	IndexMs  float64 `json:"indexMs"`
	SearchMs float64 `json:"searchMs"`
}

type ranker struct {
	name string
	run  func(*set) (outcome, error)
}

var (
	ours       = ranker{"dsh-tool-search", runOurs}
	plainBM25  = ranker{"Plain BM25", runPlainBM25}
	miniSearch = ranker{"MiniSearch", runMiniSearch}
)

func runOurs(s *set) (outcome, error) {
	var o outcome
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

var (
	camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	plainWord = regexp.MustCompile(`\p{Han}|[^\p{Han}\PL]+|\pN+`)
)

// peerDocument is a tool as both peers get it: with its name split, and its schema as plain words.
type peerDocument struct {
	ID          int    `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description"`
	Parameters  string `json:"parameters"`
}

func peerDocuments(s *set) []peerDocument {
	documents := make([]peerDocument, len(s.tools))
	for i, tool := range s.tools {
		var parameters []string
		gjson.GetBytes(tool.Parameters, "properties").ForEach(func(name, schema gjson.Result) bool {
			parameters = append(parameters, name.Str, schema.Get("description").Str)
			return true
		})
		documents[i] = peerDocument{i, camelHump.ReplaceAllString(tool.Name, "$1 $2"), tool.Description, strings.Join(parameters, " ")}
	}
	return documents
}

// runPlainBM25 is the textbook: one field, stemmed words and single Han characters, k1 1.2, b 0.75.
func runPlainBM25(s *set) (outcome, error) {
	const k1, b = 1.2, 0.75
	counts := map[string]map[int]float64{}
	lengths := make([]float64, len(s.tools))
	size, meanLength := float64(len(s.tools)), 0.0
	for i, d := range peerDocuments(s) {
		for _, word := range stems(d.Name + " " + d.Description + " " + d.Parameters) {
			if counts[word] == nil {
				counts[word] = map[int]float64{}
			}
			counts[word][i]++
			lengths[i]++
		}
		meanLength += lengths[i] / size
	}
	var o outcome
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

func runMiniSearch(s *set) (outcome, error) {
	job, err := json.Marshal(map[string]any{"documents": peerDocuments(s), "queries": s.texts(), "limit": quality.Depth})
	if err != nil {
		return outcome{}, err
	}
	node := exec.CommandContext(context.Background(), "node", "bench/search/minisearch.mjs")
	node.Stdin, node.Stderr = bytes.NewReader(job), os.Stderr
	printed, err := node.Output()
	if err != nil {
		return outcome{}, fmt.Errorf("MiniSearch needs Node and the package's devDependencies, and runs from the repository's root: %w", err)
	}
	var o outcome
	err = json.Unmarshal(printed, &o)
	return o, err
}
