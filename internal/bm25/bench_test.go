package bm25

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func forSizes(b *testing.B, run func(b *testing.B, r *rand.Rand, docs []Doc)) {
	b.Helper()
	for _, size := range []int{500, 5000, 50_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			r := rand.New(rand.NewPCG(1, 0))
			docs := madeUpDocs(r, size)
			slices.SortFunc(docs, func(a, b Doc) int { return strings.Compare(a.Name, b.Name) }) // A catalog is sorted.
			run(b, r, docs)
		})
	}
}

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func BenchmarkAnalyseAndIndex(b *testing.B) {
	forSizes(b, func(b *testing.B, _ *rand.Rand, docs []Doc) {
		before := liveBytes()
		var catalog fixture
		for b.Loop() {
			catalog = indexOf(docs...)
		}
		b.ReportMetric((liveBytes()-before)/1e6, "MB-kept")
		runtime.KeepAlive(catalog)
	})
}

func BenchmarkAddOneTool(b *testing.B) {
	forSizes(b, func(b *testing.B, _ *rand.Rand, docs []Doc) {
		entries := indexOf(docs...).entries
		for b.Loop() {
			entries[0] = Analyse(docs[0])
			NewIndex(entries)
		}
	})
}

func BenchmarkSearch(b *testing.B) {
	forSizes(b, func(b *testing.B, r *rand.Rand, docs []Doc) {
		catalog := indexOf(docs...)
		queries := make([]string, 256)
		for i := range queries {
			queries[i] = madeUpQuery(r, catalog)
		}
		for i := 0; b.Loop(); i++ {
			catalog.Search(queries[i%len(queries)], Options{})
		}
	})
}

func BenchmarkAnalyseOutsizeTool(b *testing.B) {
	doc := Doc{
		Name:        "outsize",
		Description: madeUpText(rand.New(rand.NewPCG(1, 0)), 200_000),
		Parameters:  []byte(strings.Repeat(`{"properties":{"a":`, 20_000)),
	}
	for b.Loop() {
		Analyse(doc)
	}
}
