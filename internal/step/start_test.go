package step_test

import (
	"slices"
	"testing"

	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

func TestHidingBeginsOnlyWhenItPaysAndLastsTheCycle(t *testing.T) {
	s := office(t, `{"hideAbove":2000,"requireTrustedEpoch":true}`)
	if s.plan.Aside == nil || s.plan.Aside.Reason != visibility.TooFew || s.note != "" {
		t.Fatalf("%+v", s.plan)
	}
	want, late := append(s.declared(), names.ToolList, names.ToolLoad, names.ToolSearch), manyTools(1, 30)
	s.put(late...)
	for range 2 {
		if s.step(); !slices.Equal(s.declared(), want) || s.plan.Stop != "" {
			t.Fatalf("declared %v; stop: %s", s.declared(), s.plan.Stop)
		}
	}
	for _, tool := range late {
		s.drop(tool.Name)
	}
	s = s.replayed()
	s.step()
	s.wantDeclared(names.ToolSearch, true)
	s.compact(true)
	s.step()
	s.wantDeclared(names.ToolSearch, false)

	for _, exact := range []string{`"respectAlwaysVisible":true`, `"initialToolsEnabled":false`} {
		office(t, `{"hideAbove":2000,`+exact+`}`).wantDeclared(forecast, false)
	}
}

func withHabits(t *testing.T, settings string, learned ...string) *session {
	s := newSession(t, settings, officeTools())
	s.facts.Habits.Learned = learned
	s.step()
	return s
}

func TestACycleStartsWithItsHabitsAndKeepsThem(t *testing.T) {
	s := withHabits(t, "", forecast, "mcp__gone__tool")
	s.wantDeclared(forecast, true)
	wantNoText(t, s.note+text.JSON(s.sent), "gone")
	wantNoText(t, s.note, "get_forecast")
	before := text.JSON(s.sent)
	s.facts.Habits.Learned = []string{sendMail}
	s = s.replayed()
	s.step(func() { s.compact(false) })
	if s.step(); text.JSON(s.sent) != before {
		t.Fatalf("declared %v", s.declared())
	}
	s.compact(true)
	s.step()
	s.wantDeclared(forecast, false)
	s.wantDeclared(sendMail, true)

	for _, off := range []string{`{"learn":false}`, `{"respectAlwaysVisible":true}`, `{"initialToolsEnabled":false}`, `{"budgets":{"maxActiveSchemaBytes":9}}`} {
		withHabits(t, off, forecast).wantDeclared(forecast, false)
	}
}

func TestARejectedHabitIsReportedToTheStore(t *testing.T) {
	s := newSession(t, "", officeTools())
	s.facts.Habits.Learned = []string{forecast, sendMail}
	s.playAgainst(s.rejecting(sendMail, "bad schema: "+sendMail))
	s.wantDeclared(forecast, true)
	s.run(forecast)
	s.run("bash")
	s.append(events.Event{Kind: events.TurnEnd})
	if turn := s.view().HabitsTurn(); !slices.Equal(turn.Rejected, []string{sendMail}) || len(turn.Called) != 1 || turn.Called[forecast] == 0 {
		t.Fatalf("%+v", turn)
	}
}

func TestANamedToolIsLoadedLikeAnyOther(t *testing.T) {
	s := longOffice(t, `{"budgets":{"maxActiveTools":1}}`)
	before := text.JSON(s.sent)
	s.facts.Heard = []string{"Use get_forecast, and then send_email."}
	s.step()
	if wantText(t, s.note, forecast+` {"description"`); text.JSON(s.sent) != before || s.plan.Note.Summary != "Loaded get_forecast" {
		t.Fatalf("declared %v; %+v", s.declared(), s.plan.Note)
	}
	s = s.replayed()
	if s.wantLoaded(forecast); s.call(names.ToolCall, `{"name":"`+forecast+`","text":"x"}`).Run == nil {
		t.Fatal("the named tool can't be called in the next response")
	}

	s = office(t, `{"loadOnSearch":false}`)
	s.facts.Heard = []string{"Use get_forecast."}
	s.step()
	s.wantLoaded()
}

func TestTheOverviewIsSentOnceAndThenOnlyItsChanges(t *testing.T) {
	s := office(t, "")
	wantText(t, s.note, "More tools are hidden (5)", "mail (2): read_inbox send_email")
	s.load(sendMail)
	if s.step(); s.note != "" {
		t.Fatalf("sent again: %s", s.note)
	}
	s.put(define("mcp__bank__get_balance", "Show a balance."))
	s.step()
	wantText(t, s.note, "bank (1): get_balance")
	wantNoText(t, s.note, "read_inbox")
	s.compact(true)
	s.step()
	wantText(t, s.note, "More tools are hidden (6)", "get_balance", "read_inbox")
}
