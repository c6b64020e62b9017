package step_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/visibility"
)

func TestDeliveryRule(t *testing.T) {
	reviewed := visibility.Route{Model: "pro", Permissions: "auto"}
	const long, short = visibility.CheapHistoryBytes + 1, visibility.CheapHistoryBytes
	for name, c := range map[string]struct {
		delivery    string
		route       visibility.Route
		history     int
		description int
		want        events.Delivery
		wantCall    bool
	}{
		"a route that keeps its cache": {"auto", flash, long, 10, events.Native, false},
		"little history":               {"auto", pro, short, 10, events.Native, true},
		"much history":                 {"auto", pro, long, 10, events.Inline, true},
		"too long for a result":        {"auto", pro, long, 9000, events.Inline, true},
		"forced native":                {"native", pro, long, 10, events.Native, false},
		"forced inline":                {"inline", flash, 0, 9000, events.Inline, true},
		"under automatic review":       {"inline", reviewed, long, 10, events.Native, false},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSession(t, `{"delivery":"`+c.delivery+`"}`, []catalog.Definition{define(forecast, strings.Repeat("x", c.description))})
			s.facts.Route, s.facts.HistoryBytes = c.route, c.history
			s.step()
			if got := s.call(names.ToolLoad, `{"names":"`+forecast+`"}`).Meta.Added[0].Delivery; got != c.want {
				t.Fatalf("delivered %s", got)
			}
			s.step()
			s.wantDeclared(forecast, c.want == events.Native)
			s.wantDeclared(names.ToolCall, c.wantCall)
		})
	}
}

func TestALoadIsNativeWhenAnotherHasAlreadyLostTheCache(t *testing.T) {
	s := longOffice(t, "")
	s.facts.HistoryBytes = 0
	s.load(sendMail)
	s.facts.HistoryBytes = visibility.LongHistoryBytes
	s.load(forecast)
	s.step()
	s.wantDeclared(forecast, true)
}

func TestInlineToolsBecomeNativeWhenTheCacheIsLostAnyway(t *testing.T) {
	for name, lose := range map[string]func(*session){
		"compact":      func(s *session) { s.compact(true) },
		"another pro":  func(s *session) { s.facts.Route = visibility.Route{Model: "other"} },
		"flash and on": func(s *session) { s.facts.Route = flash; s.step(); s.facts.Route = pro },
	} {
		t.Run(name, func(t *testing.T) {
			s := longOffice(t, "")
			wantText(t, s.load(forecast), `"parameters":{"type":"object"`, "with tool_call")
			s.step()
			s.wantDeclared(forecast, false)
			s.call(names.ToolCall, `{"name":"`+forecast+`","arguments":{"text":"x"}}`)
			lose(s)
			for range 2 {
				s.step()
				s.wantDeclared(forecast, true)
				s.wantDeclared(names.ToolCall, true)
			}
		})
	}
}

func TestCallEntryIsAppendedOnReachingARouteThatNeedsIt(t *testing.T) {
	s := office(t, "")
	before := s.declared()
	s.facts.Route = pro
	s.step()
	if !slices.Equal(s.declared(), append(before, names.ToolCall)) {
		t.Fatal(s.declared())
	}
}

func TestAnInlineDefinitionComesBackOnceItsResultIsGone(t *testing.T) {
	s := longOffice(t, "")
	s.load(forecast)
	result := len(s.log) - 1
	s.load(sendMail)
	s.step()
	wantNoText(t, s.note, `"parameters"`)
	s.append(events.Event{Kind: events.Replaced, Seqs: []int{result}})
	s.step()
	wantText(t, s.note, forecast+` {"description":"Get the weather`)
	wantNoText(t, s.note, sendMail+" {")
}

func TestAChangedInlineToolIsDeliveredAgain(t *testing.T) {
	s := longOffice(t, "")
	s.load(forecast)
	s.step()
	s.put(define(forecast, "Reworded."))
	wantText(t, s.load(forecast), `[loaded] {"description":"Reworded."`)
	wantText(t, s.load(forecast), `[already_loaded]`)
}

func TestASchemaThatDoesNotCompileIsLeftToItsTool(t *testing.T) {
	for _, schema := range []string{`{"$ref":"#"}`, `{"$ref":"file:///nonexistent/schema.json"}`, `{"propertyNames":{"pattern":"(?=x)"}}`} {
		s := longOffice(t, "")
		s.put(catalog.Definition{Name: "odd", Parameters: json.RawMessage(schema)})
		s.load("odd")
		s.step()
		if answer := s.call(names.ToolCall, `{"name":"odd","arguments":{"a":1}}`); answer.Run == nil {
			t.Errorf("%s: %+v", schema, answer.Refusal)
		}
	}
}

func TestCodeMode(t *testing.T) {
	s := newSession(t, "", officeTools())
	s.facts.Scope = &visibility.Scope{CodeMode: true}
	if aside := s.view().Aside(); aside == nil || aside.Fault != "" {
		t.Fatal("a Code Mode agent wasn't left alone", aside)
	}
	s.configure(`{"ptcCompatibility":true,"delivery":"native"}`)
	wantNoText(t, s.load(forecast), `"description"`)
	s.step()
	wantText(t, s.note, "next program", forecast+` {"description"`)
	if plan := s.view().Plan().Access; len(plan.Entries) != 3 || !slices.Equal(plan.Inline, []string{forecast}) {
		t.Fatalf("%+v", plan)
	}
}

func TestUnderAutomaticReviewCallPointsToTheToolsOwnName(t *testing.T) {
	s := longOffice(t, "")
	s.load(forecast)
	s.facts.Route.Permissions = "auto"
	s.step()
	s.wantDeclared(forecast, true)
	wantText(t, s.refused(events.InvalidArgs, names.ToolCall, `{"name":"`+forecast+`","arguments":{"text":"x"}}`), "call it directly")
}
