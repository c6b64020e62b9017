package bm25

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
)

// tool reads "name: description".
func tool(line string) Doc {
	name, description, _ := strings.Cut(line, ": ")
	return Doc{Name: name, Description: description}
}

type fixture struct {
	docs []Doc
	*Index
}

func indexOf(docs ...Doc) fixture {
	entries := make([]*Entry, len(docs))
	for i, doc := range docs {
		entries[i] = Analyse(doc)
	}
	return fixture{docs, NewIndex(entries)}
}

func catalogOf(lines ...string) fixture {
	docs := make([]Doc, len(lines))
	for i, line := range lines {
		docs[i] = tool(line)
	}
	return indexOf(docs...)
}

// find returns the names that a query lists, and those of them that it spells out.
func (f fixture) find(query string) (listed, named []string) {
	for _, hit := range f.Search(query, Options{}).Hits {
		listed = append(listed, f.docs[hit.Index].Name)
		if hit.Named {
			named = append(named, f.docs[hit.Index].Name)
		}
	}
	return listed, named
}

func (f fixture) first(query string) string {
	listed, _ := f.find(query)
	return append(listed, "")[0]
}

var office = []string{
	"mcp__mail__send_message: Send an email to one or more recipients.",
	"mcp__mail__list_inbox: List the messages in the inbox.",
	"mcp__agenda__create_event: Create a calendar event with a title, a time and guests.",
	"mcp__agenda__delete_event: Delete a calendar event.",
	"mcp__forge__create_issue: Create an issue in a repository.",
	"mcp__forge__merge_branch: Merge one branch into another.",
	"mcp__tracker__create_issue: Create an issue in a sprint.",
	"mcp__sky__get_forecast: Get the weather forecast for a city.",
	"mcp__money__get_quote: Get the latest price of a stock.",
	"resize_image: Change the width and height of an image.",
	"translate: Translate text into another language.",
}

var (
	verbs = strings.Fields("get list create delete update search send export sync watch approve archive")
	nouns = strings.Fields(`user file invoice order ticket branch cluster photo playlist meeting report payment
		device route contact secret table chart recipe flight sensor license budget shipment`)
	hanWords = strings.Fields("查询 创建 删除 用户 文件 订单 天气 报告 會議 圖片")
)

func pick(r *rand.Rand, words []string) string { return words[r.IntN(len(words))] }

// madeUpText draws from common words, Chinese words, and a long tail of nonsense.
func madeUpText(r *rand.Rand, words int) string {
	parts := make([]string, words)
	for i := range parts {
		rare := "x" + strconv.FormatInt(int64(r.IntN(1+r.IntN(20_000))), 36)
		parts[i] = pick(r, []string{pick(r, verbs), pick(r, nouns), pick(r, nouns), pick(r, hanWords), rare, "the"})
	}
	return strings.Join(parts, " ")
}

// madeUpDocs returns tools with distinct names, many of which differ only in case or separators.
func madeUpDocs(r *rand.Rand, count int) []Doc {
	var docs []Doc
	for seen := map[string]bool{}; len(docs) < count; {
		name := pick(r, verbs) + pick(r, []string{"_", "-", ".", "__", ""}) + pick(r, nouns)
		if r.IntN(4) == 0 {
			name = strings.ToUpper(name[:1]) + name[1:]
		}
		if r.IntN(5) > 0 {
			name = fmt.Sprintf("mcp__%s%d__%s", pick(r, nouns[:3]), r.IntN(1+count/60), name)
		}
		if seen[name] {
			continue
		}
		seen[name] = true
		doc := tool(name + ": " + madeUpText(r, 8) + ". " + madeUpText(r, r.IntN(40)))
		properties := map[string]any{}
		for range r.IntN(6) {
			properties[pick(r, nouns)+"_id"] = map[string]string{"type": "string", "description": madeUpText(r, 10)}
		}
		doc.Parameters, _ = json.Marshal(map[string]any{"type": "object", "properties": properties})
		docs = append(docs, doc)
	}
	return docs
}
