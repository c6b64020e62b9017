package bm25

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
)

func forSeeds(t *testing.T, check func(r *rand.Rand, catalog fixture)) {
	t.Helper()
	for seed := range uint64(8) {
		r := rand.New(rand.NewPCG(seed, 0))
		check(r, indexOf(madeUpDocs(r, 1+r.IntN(300))...))
	}
}

func madeUpQuery(r *rand.Rand, catalog fixture) string {
	query := madeUpText(r, 1+r.IntN(8))
	if r.IntN(4) == 0 {
		query += " " + catalog.entries[r.IntN(len(catalog.docs))].name.bare()
	}
	return query
}

// checkResult holds for any catalog and query.
func checkResult(t *testing.T, catalog fixture, query string) {
	t.Helper()
	hits := catalog.Search(query, Options{Explain: true}).Hits
	seen := map[int]bool{}
	for i, hit := range hits {
		explained := 0.0
		for _, part := range hit.Why {
			explained += part.Score
		}
		if !(hit.Score > 0) || !(math.Abs(explained-hit.Score) < 1e-4*hit.Score) {
			t.Fatalf("%q: the parts of %+v do not make its score", query, hit)
		}
		if before := hits[max(i-1, 0)]; seen[hit.Index] || hit.Score > before.Score ||
			hit.Named && !before.Named || hit.Spelling != "" && before.Spelling == "" {
			t.Fatalf("%q: hit %d is out of place in %+v", query, i, hits)
		}
		seen[hit.Index] = true
	}
}

func TestEveryToolsOwnNameFindsItFirstAndAlone(t *testing.T) {
	forSeeds(t, func(_ *rand.Rand, catalog fixture) {
		for _, doc := range catalog.docs {
			if listed, named := catalog.find(doc.Name); !slices.Equal(named, []string{doc.Name}) || listed[0] != doc.Name {
				t.Fatalf("%q lists %q and names %q", doc.Name, listed, named)
			}
		}
	})
}

func TestResultsAreOrderedAndExplained(t *testing.T) {
	forSeeds(t, func(r *rand.Rand, catalog fixture) {
		for range 100 {
			checkResult(t, catalog, madeUpQuery(r, catalog))
		}
	})
}

func TestTheCatalogsOrderIsIrrelevant(t *testing.T) {
	forSeeds(t, func(r *rand.Rand, catalog fixture) {
		order := r.Perm(len(catalog.docs))
		var entries []*Entry
		for _, i := range order {
			entries = append(entries, catalog.entries[i])
		}
		shuffled := NewIndex(entries)
		for range 50 {
			query := madeUpQuery(r, catalog)
			got := shuffled.Search(query, Options{})
			for i, hit := range got.Hits {
				got.Hits[i].Index = order[hit.Index]
			}
			if want := catalog.Search(query, Options{}); !reflect.DeepEqual(got, want) {
				t.Fatalf("%q: %+v after shuffling, %+v before", query, got, want)
			}
		}
	})
}

func TestALowerLimitOnlyShortensTheResult(t *testing.T) {
	forSeeds(t, func(r *rand.Rand, catalog fixture) {
		for range 50 {
			query := madeUpQuery(r, catalog)
			few, many := catalog.Search(query, Options{Limit: 2}).Hits, catalog.Search(query, Options{Limit: shortlistSize}).Hits
			if !reflect.DeepEqual(few, many[:min(2, len(many))]) {
				t.Fatalf("%q: %+v is not the start of %+v", query, few, many)
			}
		}
	})
}

func TestConcurrentUseGivesTheSameResults(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	catalog := indexOf(madeUpDocs(r, 100)...)
	var group sync.WaitGroup
	for range 8 {
		query := madeUpQuery(r, catalog)
		want := catalog.Search(query, Options{})
		group.Go(func() {
			for _, index := range []fixture{catalog, indexOf(catalog.docs...)} {
				if got := index.Search(query, Options{}); !reflect.DeepEqual(got, want) {
					t.Errorf("%q: %+v, want %+v", query, got, want)
				}
			}
		})
	}
	group.Wait()
}

func FuzzSearch(f *testing.F) {
	f.Add("mcp__a__getUser2FA", "Reads it. 查詢天氣", `{"properties":{"a":{"enum":["b"]}}}`, "a.get-user 天气 カナ")
	f.Add("mcp__s___0123456789ab", "\xff", `[{"items":`, "___ e\u0301\u0301 ｶﾞ ㍿")
	f.Add("-", "", "", "-")
	f.Fuzz(func(t *testing.T, name, description, parameters, query string) {
		doc := tool(name)
		doc.Description, doc.Parameters = description, []byte(parameters)
		catalog := indexOf(doc, tool(office[0]), tool(office[7]))
		checkResult(t, catalog, query)
		if doc.Name != "" && doc.Name == strings.TrimSpace(doc.Name) && len(doc.Name) <= maxQueryBytes && catalog.first(doc.Name) != doc.Name {
			t.Errorf("%q does not find its tool", doc.Name)
		}
	})
}
