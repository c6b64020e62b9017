package bm25

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestTinyAndUniformCatalogsStillRank(t *testing.T) {
	if listed, _ := catalogOf("tide: Tide times for a harbour.").find("harbour tides"); len(listed) != 1 {
		t.Errorf("a catalog of one lists %q", listed)
	}
	pair := catalogOf("get_tide: Tide for a harbour.", "get_wind: Wind for a harbour.")
	if first := pair.first("wind harbour"); first != "get_wind" {
		t.Errorf("first is %q", first)
	}
	if listed, _ := pair.find("harbour"); len(listed) != 2 {
		t.Errorf("a word that every tool has lists %q", listed)
	}
	if result := indexOf().Search("tide", Options{}); result.Hits != nil || len(result.Unmatched) != 1 {
		t.Errorf("an empty catalog gives %+v", result)
	}
}

func TestEqualScoresAreOrderedByName(t *testing.T) {
	var lines []string
	for i := 99; i >= 10; i-- {
		lines = append(lines, fmt.Sprintf("copy_%d: Copy a file.", i))
	}
	if listed, _ := catalogOf(lines...).find("copy a file"); strings.Join(listed, " ") != "copy_10 copy_11 copy_12 copy_13 copy_14" {
		t.Errorf("listed %q", listed)
	}
}

func TestLimitAndFilter(t *testing.T) {
	catalog := catalogOf(slices.Repeat([]string{"copy: Copy a file."}, 60)...)
	for limit, want := range map[int]int{-1: 5, 0: 5, 1: 1, 40: 40, 1 << 30: 60} {
		if got := len(catalog.Search("file", Options{Limit: limit}).Hits); got != want {
			t.Errorf("limit %d gives %d hits, want %d", limit, got, want)
		}
	}
	for _, query := range []string{"file", "copy"} {
		hits := catalog.Search(query, Options{Filter: func(i int) bool { return i == 57 }}).Hits
		if len(hits) != 1 || hits[0].Index != 57 {
			t.Errorf("%q gives %+v, want only the admitted tool", query, hits)
		}
	}
}

func TestOutsizeDefinitionsStaySmallAndFindable(t *testing.T) {
	var distinct strings.Builder
	for i := 0; distinct.Len() < 1<<20; i++ {
		fmt.Fprintf(&distinct, "w%x ", i)
	}
	nested := func(open, end string) json.RawMessage {
		return json.RawMessage(strings.Repeat(open, 20_000) + "{}" + strings.Repeat(end, 20_000))
	}
	for kind, doc := range map[string]Doc{
		"a megabyte of words":    {Description: distinct.String()},
		"a megabyte of one word": {Description: strings.Repeat("aB", 1<<19)},
		"a megabyte of Han":      {Description: strings.Repeat("查询天气", 90_000)},
		"invalid UTF-8":          {Description: "\xff\xfe\xe5\xa4", Keywords: []string{"\x80"}},
		"a huge enum":            {Parameters: json.RawMessage(`{"enum":["` + strings.ReplaceAll(distinct.String(), " ", `","`) + `"]}`)},
		"a self-reference":       {Parameters: json.RawMessage(`{"$ref":"#","properties":{"next":{"$ref":"#"}}}`)},
		"invalid JSON":           {Parameters: json.RawMessage(`{"properties":{"a":{"description":"x\`)},
		"nested objects":         {Parameters: nested(`{"properties":{"a":`, "}}")},
		"nested arrays":          {Parameters: nested("[", "]")},
	} {
		doc.Name = "odd_one"
		catalog := indexOf(doc, tool(office[0]))
		if catalog.first("odd_one") != "odd_one" || catalog.first("the odd one") != "odd_one" {
			t.Errorf("a tool with %s is not found by name", kind)
		}
		if terms := len(catalog.entries[0].mentions); terms > 3000 {
			t.Errorf("a tool with %s keeps %d terms", kind, terms)
		}
	}
}

func TestAHugeQueryIsReadOnlyAtItsStart(t *testing.T) {
	result := catalogOf(office...).Search("weather forecast "+strings.Repeat("the ", 1<<20)+"zeppelin", Options{})
	if len(result.Hits) == 0 || result.Unmatched != nil {
		t.Errorf("got %+v", result)
	}
}
