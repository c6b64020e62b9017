package step_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"dsh-tool-search/internal/entry"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

func TestLoadTakesWhatModelsSend(t *testing.T) {
	for _, arguments := range []string{
		`{"names":["` + forecast + `","` + forecast + `"]}`, `{"names":"` + forecast + `"}`, `{"name":"` + forecast + `"}`,
		`{"names":"[\"` + forecast + `\"]"}`, `{"names":" get_forecast, "}`,
	} {
		s := office(t, "")
		s.text(names.ToolLoad, arguments)
		s.wantLoaded(forecast)
	}
	s := office(t, "")
	for _, arguments := range []string{`{}`, `{"names":[]}`, `{"names":7}`, `{"names":[7]}`} {
		s.refused(events.InvalidArgs, names.ToolLoad, arguments)
	}
}

func TestLoadTakesTheGoodNamesAndReportsTheOthers(t *testing.T) {
	s := office(t, "")
	wantText(t, s.load(forecast, "mcp__mail__send_emial"), forecast+" [loaded]", `No tool is named "mcp__mail__send_emial". Nearest: `+sendMail)
	s.wantLoaded(forecast)
	wantText(t, s.refused(events.ToolUnavailable, names.ToolLoad, `{"names":["a","b","c","d","e","f","g","h","i","j"]}`), "Also not loaded: i, j.", "Nothing was loaded")
}

func TestLoadTakesAServerACategoryOrAPattern(t *testing.T) {
	for _, arguments := range []string{
		`{"names":["mail"]}`, `{"names":"Mail"}`, `{"names":"mcp__mail"}`, `{"names":"mcp__mail__"}`, `{"names":"mcp__mail__*"}`, `{"names":"mail.*"}`,
		`{"server":"mail"}`, `{"category":"Post"}`, `{"names":"mail-mcp"}`, `{"tool_names":["*_inbox","send_*"]}`, `{"names":"select:read_inbox,mail.send_email"}`,
	} {
		s := office(t, `{"categoryConfig":{"mail":{"title":"Post"}}}`)
		s.text(names.ToolLoad, arguments)
		s.wantLoaded(readMail, sendMail)
	}
	s := office(t, "")
	s.text(names.ToolLoad, `{"server":"mail","names":["send_email"]}`)
	s.wantLoaded(sendMail)
}

func TestAGroupThatIsTooLargeIsOnlyNamed(t *testing.T) {
	s := newSession(t, "", manyTools(1, 400))
	got := s.load("server0000")
	wantText(t, got, "400 tools, too much", "widget_000 [candidate] Handle one widget.")
	if s.wantLoaded(); len(got) > entry.MaxResultBytes {
		t.Fatalf("%d bytes", len(got))
	}
	wantText(t, s.load(s.facts.Catalog.Names...), "more were loaded")
	s.wantLoaded(slices.Clone(s.facts.Catalog.Names)...)
}

func TestTheOtherNamesOfAListSettleAShortOne(t *testing.T) {
	s := office(t, "")
	s.put(define("mcp__post__send_email", "Another."))
	s.load("send_email", "read_inbox")
	s.wantLoaded(readMail, sendMail)
}

func TestAShortNameOfTwoToolsLoadsNeither(t *testing.T) {
	s := office(t, "")
	s.put(define("mcp__post__send_email", "Another."))
	wantText(t, s.refused(events.ToolUnavailable, names.ToolLoad, `{"names":"send_email"}`), sendMail, "mcp__post__send_email")
}

func TestLoadingTwiceIsHarmless(t *testing.T) {
	s := office(t, "")
	s.load(forecast)
	if again := s.call(names.ToolLoad, `{"names":"`+forecast+`"}`); again.Meta.Record != nil || again.Value.Tools[0].Status != entry.AlreadyLoaded {
		t.Fatalf("%+v", again.Value)
	}
}

func TestTolerantLoadProtected(t *testing.T) {
	s := office(t, "")
	wantText(t, s.load("bash", names.ToolSearch), "bash [already_loaded]")
	s.wantLoaded()
	s.configure(`{"tolerantLoadProtected":false}`)
	wantText(t, s.refused(events.InvalidArgs, names.ToolLoad, `{"names":"bash"}`), "always visible")
}

func TestBudgetsRefuseWhatIsNewAndEvictNothing(t *testing.T) {
	for key, settings := range map[string]string{
		"maxActiveTools":       `{"budgets":{"maxActiveTools":2}}`,
		"maxActiveSchemaBytes": `{"budgets":{"maxActiveSchemaBytes":450}}`,
		"maxLoadBatch":         `{"budgets":{"maxLoadBatch":1}}`,
		"maxSkillBytesPerLoad": `{"budgets":{"maxSkillBytesPerLoad":10}}`,
	} {
		s := office(t, settings)
		s.facts.Sections, s.facts.Guidance = []string{"mcp:mail"}, map[string]string{"mcp:mail": "Sign every mail."}
		s.load(forecast)
		wantText(t, s.load(createEvent, sendMail), "BUDGET_EXCEEDED", key)
		s.wantLoaded(forecast, createEvent)
		s.load(forecast, "bash")
	}
}

func TestLoadsThatAreNotYetLoggedCountInTheNextRecord(t *testing.T) {
	s := office(t, "")
	first := s.ask(names.ToolLoad, `{"names":"`+forecast+`"}`)
	second := s.ask(names.ToolLoad, `{"names":"`+sendMail+`"}`, json.RawMessage(text.JSON(first.Meta)))
	if !slices.Equal(second.Meta.Set, []string{sendMail, forecast}) {
		t.Fatal(second.Meta.Set)
	}
	s.step()
	s.wantLoaded()
}

func TestGuidanceLeavesAndReturnsWithItsTools(t *testing.T) {
	s := newSession(t, `{"alwaysVisible":["`+listEvents+`","bash"],"respectAlwaysVisible":true}`, append(officeTools(), define("job_list", "List jobs.")))
	s.facts.Sections = []string{"persona", "tool:bash", "tool:read", "tool:jobs", "tool:absent", "mcp:calendar", "mcp:mail"}
	s.facts.Guidance = map[string]string{"tool:read": "Read first.", "tool:jobs": "Track jobs.", "mcp:mail": "Sign every mail."}
	s.step()
	if want := []string{"tool:read", "tool:jobs", "mcp:mail"}; !slices.Equal(s.plan.DropSections, want) {
		t.Fatalf("dropped %v, want %v", s.plan.DropSections, want)
	}
	wantText(t, s.load(sendMail, "job_list"), "Sign every mail.", "Track jobs.")
	wantNoText(t, s.load(readMail), "Sign every mail.")
	s.step()
	if len(s.plan.DropSections) != 3 || s.note != "" {
		t.Fatalf("a load changed the prompt: %+v", s.plan)
	}
	s.run(sendMail)
	s.compact(true)
	s.step()
	wantText(t, s.note, "Sign every mail.")
	wantNoText(t, s.note, "Track jobs.")
}

func TestWhatAResultHasNoRoomForFollowsInOneNote(t *testing.T) {
	s := longOffice(t, "")
	s.facts.Sections, s.facts.Guidance = []string{"mcp:mail"}, map[string]string{"mcp:mail": strings.Repeat("Rule. ", 2000) + "Last rule."}
	if got := s.load(sendMail); len(got) > 300 {
		t.Fatalf("%d bytes", len(got))
	}
	s.step()
	wantText(t, s.note, "Last rule.", visibility.InlineDefinition(s.facts.Catalog.Get(sendMail)))
	s.load(readMail)
	if s.step(); s.note != "" {
		t.Fatalf("sent again: %.300s", s.note)
	}
}

func TestSharedGuidanceOutlivesTheLoadThatBroughtIt(t *testing.T) {
	s := office(t, "")
	s.facts.Sections, s.facts.Guidance = []string{"mcp:mail"}, map[string]string{"mcp:mail": "Sign every mail."}
	s.load(sendMail)
	first := len(s.log) - 1
	s.load(readMail)
	s.step()
	s.run(readMail)
	s.append(events.Event{Kind: events.Replaced, Seqs: []int{first}})
	s.append(events.Event{Kind: events.Compaction, Manual: true})
	s.step()
	s.wantLoaded(readMail)
	wantText(t, s.note, "Sign every mail.")
}
