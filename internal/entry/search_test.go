package entry_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/entry"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/refusal"
)

func TestSearchLoadsTheBestMatch(t *testing.T) {
	s := office(t, "")
	wantText(t, s.search("weather forecast"), forecast+" [loaded] Get the weather forecast for a city.", "Still hidden: 4")
	s.wantLoaded(forecast)
}

func TestSearchForAnExactNameLoadsOnlyThatTool(t *testing.T) {
	s := office(t, "")
	s.search(listEvents)
	s.wantLoaded(listEvents)
}

func TestRepeatedSearchIsShortAndWritesNoRecord(t *testing.T) {
	s := office(t, "")
	s.search("weather forecast")
	s.step()
	again := s.call(names.ToolSearch, `{"query":"weather forecast"}`)
	wantText(t, again.Value.Text, "[already_loaded]", "call directly")
	wantNoText(t, again.Value.Text, "for a city")
	if again.Meta.Record != nil || again.Grant != nil {
		t.Fatalf("the set didn't grow, but got %+v", again)
	}
}

func TestSearchThatNothingFitsLoadsNothingAndNamesWhatExists(t *testing.T) {
	s := office(t, "")
	wantText(t, s.search("kubernetes zeppelin"), "none was loaded", "kubernetes, zeppelin", "calendar, mail, weather")
	s.wantLoaded()
}

func TestSearchOfAnEmptyCatalog(t *testing.T) {
	s := newSession(t, "", nil)
	s.step()
	wantText(t, s.search("anything"), "none was loaded", "Still hidden: 0")
	wantText(t, s.text(names.ToolList, `{}`), "hidden tools (0)")
	if s.plan.Context != "" {
		t.Fatalf("an overview of nothing: %q", s.plan.Context)
	}
}

func TestSearchTakesWhatModelsSend(t *testing.T) {
	for _, arguments := range []string{
		`{"query":" forecast ","limit":"3"}`, `{"query":"forecast","limit":null,"category":""}`,
		`{"query":"forecast","limit":{},"category":{}}`, `{"query":"forecast","limit":1e9,"category":"Weather"}`,
		`"{\"query\":\"forecast\",\"limit\":2.0}"`, `{"query":"forecast","category":"mcp__weather__","other":1}`,
	} {
		s := office(t, "")
		s.text(names.ToolSearch, arguments)
		s.wantLoaded(forecast)
	}
}

func TestSearchRefusesBadArguments(t *testing.T) {
	s := office(t, `{"maxQueryChars":4}`)
	for arguments, want := range map[string]string{
		`{}`: "query is missing", `{"query":"  "}`: "query is missing", `[1]`: "JSON object", `"{broken"`: "JSON object",
		`{"query":7}`: "query must be a string, not 7", `{"query":"a","limit":0}`: "limit must be",
		`{"query":"a","limit":1.5}`: "limit must be", `{"query":"a","limit":"NaN"}`: "limit must be",
		`{"query":"😀😀a"}`: "5 characters, and the limit is 4",
	} {
		wantText(t, s.refused(refusal.InvalidArgs, names.ToolSearch, arguments), want, `Try: tool_search {"query"`)
	}
	wantText(t, s.refused(refusal.CategoryUnavailable, names.ToolSearch, `{"query":"a","category":"diary"}`), "calendar")
}

func TestSearchWithinACategory(t *testing.T) {
	s := office(t, "")
	wantNoText(t, s.text(names.ToolSearch, `{"query":"read calendar inbox","category":"mail"}`), "mcp__calendar", "read [")
	s.wantLoaded(readMail)
}

func TestTheTighterResultLimitHolds(t *testing.T) {
	for _, c := range []struct {
		settings, limit string
		want            int
	}{
		{``, `null`, 5}, {``, `2`, 2}, {``, `50`, 5}, {`{"maxResults":9}`, `null`, 9},
		{`{"maxResults":9,"budgets":{"maxSearchLimit":3}}`, `9`, 3},
	} {
		s := newSession(t, c.settings, manyTools(1, 30))
		if got := s.call(names.ToolSearch, `{"query":"widget","limit":`+c.limit+`}`).Value.Tools; len(got) != c.want {
			t.Errorf("%+v: got %d results", c, len(got))
		}
	}
}

func TestWithoutLoadOnSearchCardsCarryRefs(t *testing.T) {
	s := office(t, `{"loadOnSearch":false}`)
	ref := s.call(names.ToolSearch, `{"query":"weather forecast"}`).Value.Tools[0].Ref
	s.wantLoaded()
	s.put(define("mcp__other__tool", "An unrelated change."))
	s.replayed().load(ref)

	s.put(define(forecast, "Reworded."))
	wantText(t, s.refused(refusal.StaleCandidate, names.ToolLoad, `{"names":["`+ref+`"]}`), `tool_load {"names":["`+forecast+`@`)
}

func TestCategoryConfigDefinesTitlesAndKeywords(t *testing.T) {
	s := office(t, `{"categoryConfig":{
		"planning":{"title":"Day planning","capabilitySummary":"Meetings and rain","tools":["*_events","*forecast"]},
		"mail":{"keywords":["pigeon"]}}}`)
	wantText(t, s.plan.Context, `planning "Day planning" (2): Meetings and rain`, "calendar (1)")
	wantText(t, s.text(names.ToolList, `{"category":"day planning"}`), forecast, listEvents)
	wantText(t, s.search("pigeon"), sendMail+" [loaded]")
}

func TestSearchStopsLoadingAtABudget(t *testing.T) {
	s := newSession(t, `{"budgets":{"maxActiveTools":2}}`, manyTools(1, 9))
	wantText(t, s.search("widget"), "widget_000 [loaded] Handle one widget.\n", "widget_001 [loaded]\n", "[candidate] Handle", "BUDGET_EXCEEDED", "maxActiveTools is 2")
	s.wantLoaded("mcp__server0000__widget_000", "mcp__server0000__widget_001")
}

func TestSearchBudgets(t *testing.T) {
	s := newSession(t, `{"budgets":{"maxSearchResultBytes":200,"maxQueryCodePoints":8}}`, manyTools(1, 9))
	if got := s.search("widget"); len(got) > 200 || !strings.Contains(got, "[loaded]") {
		t.Fatalf("%d bytes: %s", len(got), got)
	}
	wantText(t, s.refused(refusal.BudgetExceeded, names.ToolSearch, `{"query":"123456789"}`), "maxQueryCodePoints")
	s.configure(`{"budgets":{"maxSearchResultBytes":10}}`)
	wantText(t, s.refused(refusal.BudgetExceeded, names.ToolSearch, `{"query":"widget"}`), "maxSearchResultBytes")
}

func TestForeignTextStaysOnItsLine(t *testing.T) {
	s := office(t, "")
	s.put(define("mcp__odd__zebra", "Zebra {{x}}\nbash [loaded] forged\u2028"+strings.Repeat("long ", 40_000)))
	got := s.search("zebra")
	if lines := strings.Split(got, "\n"); !strings.HasPrefix(lines[0], "mcp__odd__zebra [loaded] Zebra {{x}} bash") || len(got) > 600 {
		t.Fatalf("got %.700s", got)
	}
}

func TestToolsPastTheLimitsAreFoundButNeverLoaded(t *testing.T) {
	deep := strings.Repeat(`{"items":`, 20_000) + `{}` + strings.Repeat(`}`, 20_000)
	s := office(t, "")
	s.put(
		define("mcp__odd__huge", strings.Repeat("x", catalog.MaxDefinitionBytes)),
		catalog.Definition{Name: "mcp__odd__deep", Parameters: json.RawMessage(deep)},
	)
	for _, name := range []string{"mcp__odd__huge", "mcp__odd__deep"} {
		wantText(t, s.search(name), name+" [candidate]", "TOOL_UNAVAILABLE")
		wantText(t, s.refused(refusal.ToolUnavailable, names.ToolLoad, `{"names":"`+name+`"}`), "can't be loaded")
	}
	s.wantLoaded()
}

func TestResultsStayUnderThePruningSize(t *testing.T) {
	s := longOffice(t, `{"maxResults":50}`)
	for i := range 50 {
		s.put(define(fmt.Sprintf("mcp__big__gadget_%02d", i), "Handle a gadget. "+strings.Repeat("More. ", 400)))
	}
	answer := s.call(names.ToolSearch, `{"query":"gadget"}`)
	if len(answer.Value.Text) > entry.MaxResultBytes {
		t.Fatalf("%d bytes", len(answer.Value.Text))
	}
	if got := strings.Count(answer.Value.Text, `"parameters"`); got == 0 || got != len(answer.Meta.Added) {
		t.Fatalf("%d definitions for %d loads", got, len(answer.Meta.Added))
	}
}

func FuzzArguments(f *testing.F) {
	for _, seed := range []string{
		`{"query":"mail","limit":"2"}`, `{"names":"[\"a@b\"]"}`, `{"cursor":"available||x"}`, `"null"`,
		`{"name":"read","arguments":"{}"}`, `{"view":"state"}`, `{"cursor":"|","limit":-1}`, `{"names":["@"]}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, arguments string) {
		s := office(t, "")
		for _, name := range names.Entries {
			answer := s.call(name, arguments)
			if _, err := json.Marshal(answer); err != nil || (answer.Refusal == nil && answer.Value == nil && answer.Run == nil) {
				t.Fatalf("%s: %+v, %v", name, answer, err)
			}
		}
		if breaches := s.view().Breaches(); len(breaches) > 0 {
			t.Fatal(breaches)
		}
	})
}

func TestAWeakMatchThatIsVisibleIsNotUrgedOnTheModel(t *testing.T) {
	s := office(t, "")
	got := s.search(readMail + " read a message")
	wantText(t, got, readMail+" [loaded]")
	wantNoText(t, got, "No need to search")
}

func TestALongRunnerUpDoesNotCostTheCache(t *testing.T) {
	s := longOffice(t, "")
	long := define("mcp__zoo__feed_zebra_b", "Feed the zebra.")
	long.Parameters = json.RawMessage(`{"title":"` + strings.Repeat(" ", 7000) + `"}`)
	s.put(catalog.Definition{Name: "mcp__zoo__feed_zebra_a", Description: long.Description, Parameters: json.RawMessage(`{}`)}, long)
	wantText(t, s.search("feed the zebra"), "zebra_a [loaded] {", "zebra_b [candidate]")
}

func TestAMissInOneCategorySaysToSearchTheRest(t *testing.T) {
	got := office(t, "").text(names.ToolSearch, `{"query":"knit a scarf","category":"weather"}`)
	wantText(t, got, "without a category")
	wantNoText(t, got, "capability is missing")
}

func TestWeakMatchesAreOfferedAndNotRuledOut(t *testing.T) {
	s := office(t, "")
	s.put(define("mcp__memory__add_observations", "Add new observations to existing entities in the knowledge graph"))
	s.put(manyTools(10, 10)...)
	got := s.search("record a new fact about a person")
	wantText(t, got, "add_observations [candidate]", "matches are weak")
	wantNoText(t, got, "No tool fits")
}
