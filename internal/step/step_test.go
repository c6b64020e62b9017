package step_test

import (
	"slices"
	"testing"

	"dsh-tool-search/internal/entry"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

func TestAStepLeavesItsStateAsItWas(t *testing.T) {
	s := used(t, "")
	earlier := *s
	want := text.JSON([]any{earlier.state, entry.StateOf(earlier.view())})
	s.load(readMail)
	s.step()
	s.compact(true)
	s.step()
	if got := text.JSON([]any{earlier.state, entry.StateOf(earlier.view())}); got != want {
		t.Fatalf("later steps changed\n%s\nto\n%s", want, got)
	}
}

func TestAReconnectingServersSectionStaysOutAfterAReplay(t *testing.T) {
	s := office(t, "")
	s.facts.Sections = []string{"mcp:mail"}
	s.step()
	s.drop(sendMail, readMail)
	s = s.replayed()
	if s.step(); !slices.Equal(s.plan.DropSections, []string{"mcp:mail"}) {
		t.Fatal(s.plan.DropSections)
	}
}

func TestRewordedEntriesAreStillOurs(t *testing.T) {
	s := longOffice(t, "")
	for i := range s.sent {
		s.sent[i].Description += " "
	}
	s.append(events.Event{Kind: events.Header, Model: pro.Model, Names: s.declared(), Tools: s.sent})
	before := text.JSON(s.sent)
	wantText(t, s.load(forecast), "with "+names.ToolCall)
	if s.step(); text.JSON(s.sent) != before {
		t.Fatalf("the declarations changed to %s", text.JSON(s.sent))
	}
}

func TestAHostThatFailsIsLeftAloneUntilTheNextCycle(t *testing.T) {
	for want, mismatch := range map[string]*visibility.Mismatch{
		"left tool_search out":  {Missing: []string{names.ToolSearch}, Masked: 5},
		"declares masked tools": {Leaked: 5, Masked: 5},
	} {
		s := office(t, "")
		s.facts.Mismatch = &visibility.Mismatch{Leaked: 1, Masked: 5}
		if s.replan(); s.plan.Aside != nil {
			t.Fatalf("gave up over one tool: %+v", s.plan.Aside)
		}
		s.facts.Mismatch = mismatch
		s.replan()
		s.facts.Mismatch = nil
		s = s.replayed()
		s.replan()
		wantText(t, s.plan.Aside.Fault, want)
		s.compact(true)
		if s.replan(); s.plan.Aside != nil {
			t.Fatalf("still aside: %+v", s.plan.Aside)
		}
	}
}
