package step_test

import (
	"reflect"
	"slices"
	"testing"

	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

// used has loaded two tools and called one.
func used(t *testing.T, settings string) *session {
	s := office(t, settings)
	s.load(forecast, sendMail)
	s.step()
	s.run(forecast)
	return s
}

func TestDeclarationsAreFrozenWithinACycle(t *testing.T) {
	s := used(t, "")
	before := s.sent
	s.drop(sendMail)
	s.put(define(forecast, "Reworded."))
	s.configure(`{"initialToolsEnabled":false,"locale":"zh"}`)
	s.step()
	if !reflect.DeepEqual(s.sent, before) {
		t.Fatalf("sent %v", s.sent)
	}
	s.configure(`{"initialToolsEnabled":false}`)
	s.refused(events.CompactionRequired, names.ToolLoad, `{"names":"`+forecast+`"}`)
	wantText(t, s.refused(events.ToolUnavailable, names.ToolLoad, `{"names":"`+sendMail+`"}`), "no longer has")
	wantText(t, s.text(names.ToolList, `{"view":"state"}`), "dropped by the host (1): "+sendMail, "changed (1): "+forecast)

	s.configure(`{"initialToolsEnabled":false,"locale":"zh"}`)
	s.compact(true)
	s.step()
	if want := []string{names.ToolList, names.ToolLoad, names.ToolSearch, forecast}; !slices.Equal(s.declared(), want) {
		t.Fatalf("declared %v", s.declared())
	}
	wantText(t, text.JSON(s.sent), "Reworded.", "查找并加载")
}

func TestSettingsThatAddToolsApplyAtOnce(t *testing.T) {
	s := office(t, "")
	before := s.declared()
	s.configure(`{"frameworkRetained":["` + createEvent + `"]}`)
	s.step()
	if !slices.Equal(s.declared(), append(before, createEvent)) {
		t.Fatal(s.declared())
	}
}

func TestAFailedCompactionEndsNothing(t *testing.T) {
	s := used(t, "")
	s.append(events.Event{Kind: events.Compaction, Manual: true, Failed: true})
	s.wantLoaded(forecast, sendMail)
}

func TestAnAutomaticCompactionKeepsEveryToolInItsPlace(t *testing.T) {
	s := used(t, "")
	before := s.sent
	s.put(define(forecast, "Reworded."))
	s.drop(sendMail)
	s.step(func() { s.compact(false) })
	for range 2 {
		s.step()
		if !reflect.DeepEqual(s.sent, before) {
			t.Fatal(s.declared())
		}
	}
}

func TestUnderABudgetAnAutomaticCompactionFreesIdleTools(t *testing.T) {
	s := used(t, `{"budgets":{"maxActiveTools":3}}`)
	s.load(createEvent)
	s.step(func() { s.compact(false) })
	s.wantDeclared(sendMail, true)
	s.step()
	if s.wantDeclared(sendMail, false); !s.plan.NewSeries {
		t.Fatal("loading the tool again would put it at the head of the prompt")
	}
	s.wantLoaded(forecast, createEvent)
	s.load(readMail)
	if breaches := s.view().Breaches(); len(breaches) > 0 {
		t.Fatal(breaches)
	}
}

func TestAnOldSessionKeepsTheToolsThatItCalled(t *testing.T) {
	s := newSession(t, "", officeTools())
	s.append(events.Event{Kind: events.Header, Tools: append(officeTools(), define(names.ToolSearch, "An older plugin's search."))})
	s.run(sendMail)
	s.run("bash")
	s.append(events.Event{Kind: events.Result, Name: readMail, Code: "UNKNOWN_TOOL", Failed: true})
	s.step()
	s.wantLoaded(sendMail)
	s.wantDeclared(forecast, false)
	wantNoText(t, text.JSON(s.sent), "older plugin")
}

func TestAForkIsCutToItsOwnCatalog(t *testing.T) {
	fork := used(t, "").replayed()
	fork.facts.Origin.Inherited = len(fork.log)
	fork.drop(sendMail, "bash")
	fork.facts.Scope = &visibility.Scope{Withheld: []string{sendMail}}
	fork.step()
	fork.wantLoaded(forecast)
	wantNoText(t, text.JSON(fork.sent), sendMail, "bash")
}

func TestRequireTrustedEpoch(t *testing.T) {
	old := func(settings string) *session {
		s := newSession(t, settings, officeTools())
		s.append(events.Event{Kind: events.Header})
		s.facts.HistoryBytes = visibility.LongHistoryBytes
		return s
	}
	want := func(s *session, stopped bool) {
		t.Helper()
		if stop := s.view().Plan().Stop; (stop != "") != stopped {
			t.Fatalf("stop is %q", stop)
		}
	}
	const required = `{"requireTrustedEpoch":true}`
	want(old(""), false)
	want(office(t, required), false)

	s := old(required)
	want(s, true)
	s.append(events.Event{Kind: events.Command, Name: "compact", Failed: true})
	want(s, true)
	s.compact(true)
	want(s, false)

	for _, failed := range []bool{false, true} {
		s = old(required)
		s.facts.HistoryBytes = 100
		s.append(events.Event{Kind: events.Command, Name: "compact", Failed: failed})
		want(s, false)
		s.step()
		s.facts.HistoryBytes = visibility.LongHistoryBytes
		want(s, false)
	}

	s = old(required)
	s.facts.Origin.Subagent = true
	want(s, false)
	s.configure(`{"requireTrustedEpoch":true,"requireTrustedEpochForSubagents":true}`)
	want(s, true)
}
