package choice

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"dsh-tool-search/internal/catalog"
)

func TestEachPartOfAQueryGetsItsTool(t *testing.T) {
	f := office(t, "")
	const three = "github/create_branch github/push_files github/merge_pull_request"
	f.search("make a branch, push the files and merge the pull request").leadsWith(three)
	f.search("make a branch", "push the files", "merge the pull request").leadsWith(three)
	f.search("create and delete calendar events").leadsWith("agenda/create_event agenda/delete_event")
	f.search("get_forecast, train tickets").leadsWith("sky/get_forecast rail/search_tickets")
	f.search("list_tables read_cell_range").leadsWith("sqlite/list_tables excel/read_range")
	f.search("weather forecast, create trello card").leadsWith("sky/get_forecast").wantsNo("create").lacks("trello")
}

func TestEveryNameIsWantedHoweverManyAndLarge(t *testing.T) {
	var lines, all []string
	for i := range 300 {
		all = append(all, fmt.Sprintf("mcp__plant__delete_gauge_number_%d", i))
		lines = append(lines, all[i]+": "+strings.Repeat("Removes it. ", i))
	}
	f := catalogOf(t, "", lines...)
	for _, queries := range [][]string{all, {strings.Join(all, " ")}, {"select:" + strings.Join(all, ",")}} {
		f.search(queries...).wantsOnly(shortener.Replace(strings.Join(all, " ")))
	}
	limited := f.choose(Request{Queries: all, Limit: 7})
	limited.check(len(limited.listed) == 7 && limited.Picks[6].Exact, "seven exact names")
}

func TestOperators(t *testing.T) {
	f := office(t, "", "mcp__files__search: Look in the shared folder.", "mcp__sms__send: Send a text to people who are not on Slack.")
	f.choose(Request{Queries: []string{"select:search"}, Message: "Search the web."}).wantsOnly("files/search")
	f.search("SELECT: add_heading,get_text").wantsOnly("word/add_heading word/get_text")
	f.search("select:add_heading,add_zeppelin").wantsOnly("word/add_heading")
	f.search("+slack send").leadsWith("slack/post_message").wantsNo("sms")
	f.search("+zulip send").wantsOnly("").lacks("zulip")
}

func TestSlipsAndTheStartsOfWords(t *testing.T) {
	f := office(t, "", "mcp__ops__restart_flumbert: Restart it.")
	for query, first := range map[string]string{
		"wheather forecats": "sky/get_forecast", "acessibility": "glass/audit_accessibility", "list invoces": "ledger/list_invoices",
		"paragr": "word/add_paragraph", "piv*": "excel/create_pivot_table", "forec.*": "sky/get_forecast", "flumbret": "ops/restart_flumbert",
	} {
		got := f.search(query).leadsWith(first)
		got.check(got.Unmatched == nil, "no unmatched word")
	}
	f.search("paint").wantsOnly("")
}

func TestDSHsOwnToolsAnswerOnlyWhatTheyDo(t *testing.T) {
	f := office(t, "")
	for _, query := range []string{"send a fax", "list buildkite jobs", "discord send_message", "read spreadsheet", "send message to a channel"} {
		got := f.search(query)
		got.check(!slices.ContainsFunc(got.listed, f.settings.Visible), "none of DSH's own")
	}
	f.search("slack send_message").leadsWith("slack/post_message")
	f.search("background jobs").wantsOnly("job_list")
	f.search("search the web").wantsOnly("web_search")
	f.search("job_list").wantsOnly("job_list")
}

func TestAServiceIsNotAnsweredByAnother(t *testing.T) {
	f := office(t, "")
	for query, absent := range map[string]string{
		"mysql query": "mysql", "create Jira ticket": "Jira", "linear create_issue": "linear", "quuxly create issue": "quuxly",
		"post a message on discord": "discord", "github bisect": "",
	} {
		f.search(query).wantsOnly("").lacks(absent)
	}
	office(t, "", "mcp__term__open: Open a terminal. Paste keys for redis there.").search("redis query table").wantsNo("sqlite").lacks("redis")
	f.search("excel format cells bold").wants("excel/style_range").wantsNo("word/")
	f.search("Find the travel policy in Notion and summarise it").leadsWith("notion/post_search").lacks("")
	f.search("weather forecast Reykjavik").leadsWith("sky/get_forecast").lacks("")
	f.search("stripe documentation").wants("shelf/get_docs").lacks("")
	office(t, "", "mcp__db__run_sql: Run a query on the PostgreSQL server.").search("postgres query").leadsWith("db/run_sql").lacks("")
}

func TestNoToolDoesMoreThanWasAsked(t *testing.T) {
	f := office(t, "")
	f.search("search slack messages").leadsWith("slack/get_channel_history").wantsNo("post reply delete")
	f.search("repository").wants("github/get_repository").wantsNo("star delete create push")
	f.search("invoices").wantsOnly("ledger/list_invoices")
	f.search("create an invoice").leadsWith("ledger/create_invoice").wantsNo("delete")
	f.search("remove an invoice").leadsWith("ledger/delete_invoice")
	f.search("pivot table").leadsWith("excel/create_pivot_table")
}

func TestKeywords(t *testing.T) {
	f := office(t, `{"categoryConfig": {"ledger": {"keywords": ["dunning"]}}, "toolKeywords": {"*__delete_inv*": ["void"], "mcp__sky__get_alerts": ["umbrella"]}}`)
	f.search("dunning").wantsOnly("ledger/list_invoices ledger/create_invoice")
	f.search("void").leadsWith("ledger/delete_invoice")
	f.search("umbrella").leadsWith("sky/get_alerts")
}

func TestOneOfTwoBrowsersIsChosen(t *testing.T) {
	f := office(t, "")
	queries := []string{"navigate to url, click element, take screenshot"}
	if got := f.search(queries...); strings.Contains(fmt.Sprint(got.wanted), "pilot") == strings.Contains(fmt.Sprint(got.wanted), "glass") {
		t.Errorf("wanted %q", got.wanted)
	}
	for server, other := range map[string]string{"pilot": "glass", "glass": "pilot"} {
		inUse := []string{"mcp__" + server + "__fill"}
		f.choose(Request{Queries: queries, Loaded: inUse}).wants(server + "/click").wantsNo(other)
		f.choose(Request{Queries: []string{"click"}, Loaded: inUse}).wantsOnly(server + "/click")
		f.choose(Request{Queries: queries, Message: "Use " + server + "."}).wants(server + "/click").wantsNo(other)
	}
	f.choose(Request{Queries: []string{"accessibility audit"}, Loaded: []string{"mcp__pilot__fill"}}).leadsWith("glass/audit_accessibility")
}

func TestWhatMustBeCalledFirstComesAlong(t *testing.T) {
	f := office(t, "")
	f.search("get_docs").wantsOnly("shelf/get_docs shelf/resolve_library")
	instructions := map[string]string{"excel": "Always call `describe_workbook` before anything else."}
	f.choose(Request{Queries: []string{"read_range"}, Instructions: instructions}).wantsOnly("excel/read_range excel/describe_workbook")
	f.search("read_range").wantsOnly("excel/read_range")
	f.search("post a message to a channel").wants("slack/list_channels")
}

func TestInstructionsAreSearchedForTheAgentThatHasThem(t *testing.T) {
	f := office(t, "")
	ask := func(query, text string) outcome {
		return f.choose(Request{Queries: []string{query}, Instructions: map[string]string{"shelf": text}, Explain: true})
	}
	got := ask("svelte", "Use this for Svelte. Do not use it for proofreading.").wants("shelf/get_docs").lacks("")
	got.check(strings.Contains(fmt.Sprint(got.Picks[0].Why), "svelte instructions"), "the instructions as the reason")
	ask("proofreading", "Use this for Svelte. Do not use it for proofreading.").wantsOnly("")
	ask("svelte", "Use this for Flask.").wantsOnly("").lacks("svelte")
	f.search("svelte").wantsOnly("")
}

func TestTheSameChancePaysForASmallToolAndNotALargeOne(t *testing.T) {
	f := office(t, "")
	f.search("create a document").wants("word/add_heading")
	large := f.tools.Get("mcp__word__add_heading").Definition
	large.Parameters = json.RawMessage(string(large.Parameters) + strings.Repeat(" ", 30_000))
	f.tools = f.tools.Changed([]*catalog.Tool{catalog.NewTool(large)}, nil)
	f.search("create a document").wantsNo("word/add_heading")
	f.search("add a heading").leadsWith("word/add_heading")
}

func TestACategoryPrefersItsToolsAndHidesNoClearMatch(t *testing.T) {
	f := office(t, "")
	in := func(category, query string) outcome {
		return f.choose(Request{Queries: []string{query}, Category: f.tools.FindCategory(category)})
	}
	in("glass", "click").wantsOnly("glass/click")
	in("word", "read the content").wantsNo("excel notion")
	in("slack", "get_forecast").wantsOnly("sky/get_forecast")
	in("slack", "weather forecast").leadsWith("sky/get_forecast")
}

func TestForeignAndBlankQueries(t *testing.T) {
	f := office(t, "", "mcp__bank__balance: Показать остаток на счёте")
	for query, want := range map[string]string{
		"envoyer un courriel": "foreign", "Rechnung erstellen": "foreign", "메일 보내기": "foreign", "купить молоко": "foreign",
		"остаток на счёте": "", "播放音乐": "", "knit a scarf": "", "qzxv": "", "list tables": "",
		"*": "blank", " ": "blank", ".*": "blank", "all tools": "blank", "list available tools": "blank",
	} {
		got := f.search(query)
		got.check(got.Foreign == (want == "foreign") && got.Blank == (want == "blank") && (want == "" || got.wanted == nil), want)
	}
	f.search("*", "weather forecast").leadsWith("sky/get_forecast")
}

func TestAnyRequestGetsAnOrderlyResultAndTheSameOneAgain(t *testing.T) {
	f := office(t, "")
	random := rand.New(rand.NewPCG(1, 0))
	pieces := strings.Fields(`, : and + +slack select: * " ' / get delete create jira excel page click fill get_docs send_message 天气 \xff é PR 7`)
	for _, tool := range f.tools.Tools {
		pieces = append(pieces, strings.Fields(tool.Description)[1:]...)
	}
	text := func() (s string) {
		for range random.IntN(8) {
			s += pieces[random.IntN(1+random.IntN(len(pieces)))] + []string{" ", " ", ", ", ""}[random.IntN(4)]
		}
		return s
	}
	for range 1000 {
		request := Request{Queries: []string{text(), text()}[:random.IntN(3)], Message: text(), Limit: random.IntN(4)}
		if categories := f.tools.Categories(); random.IntN(3) == 0 {
			request.Category = categories[random.IntN(len(categories))]
		}
		got := f.choose(request)
		got.check(slices.Equal(got.listed[:len(got.wanted)], got.wanted), "the wanted tools first")
		got.check(len(slices.Compact(slices.Sorted(slices.Values(got.listed)))) == len(got.listed), "no tool twice")
		got.check(len(got.listed) <= request.Limit || request.Limit == 0 && len(got.listed) <= len(got.wanted)+mostNamed, "fewer tools")
		got.check(reflect.DeepEqual(got.Result, f.choose(request).Result), "the same again")
	}
}

func TestTheWeightsAreThoseOfTodaysFeatures(t *testing.T) {
	var file struct{ Answered, Needed map[string]float64 }
	if err := json.Unmarshal(weightsFile, &file); err != nil {
		t.Fatal(err)
	}
	if !sameSet(slices.Collect(maps.Keys(file.Answered)), AnsweredFeatures) || !sameSet(slices.Collect(maps.Keys(file.Needed)), NeededFeatures) {
		t.Error("weights.json is stale: run train/weights")
	}
}
