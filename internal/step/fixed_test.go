package step_test

import (
	"slices"
	"strings"
	"testing"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/visibility"
)

// fixedOffice is a session on a host that fixes a step's tools before it asks for a plan.
func fixedOffice(t *testing.T, settings string, scope visibility.Scope) *session {
	s := newSession(t, settings, officeTools())
	scope.Fixed = true
	s.facts.Scope = &scope
	s.replan()
	return s
}

// fixedStep makes a request from the last plan, and then plans for the next one.
func (s *session) fixedStep() {
	s.plan.Order = nil
	s.sent = s.declare()
	s.facts.Preparing, s.facts.Collected = true, s.declared()
	s.replan()
	s.send()
}

func TestEntriesKeepTheirWordsWhenAPlanComesLate(t *testing.T) {
	s := fixedOffice(t, ``, visibility.Scope{})
	s.configure(`{"locale":"zh"}`)
	s.fixedStep()
	first := s.sent
	for step := range 3 {
		s.fixedStep()
		if !slices.EqualFunc(first, s.sent, func(a, b catalog.Definition) bool { return a.Revision() == b.Revision() }) {
			t.Fatalf("the tools changed at step %d", step+2)
		}
	}
}

func TestARequestCollectedWithoutThePluginFreezesNothing(t *testing.T) {
	s := fixedOffice(t, ``, visibility.Scope{})
	s.fixedStep()
	s.facts.Collected = s.facts.Catalog.Names
	if visible := s.view().Plan().Access.Visible; !slices.Equal(visible, []string{"bash", "read"}) {
		t.Fatal(visible)
	}
}

func TestALoadIsNativeUntilToolCallIsDeclared(t *testing.T) {
	s := fixedOffice(t, ``, visibility.Scope{})
	s.fixedStep()
	s.configure(`{"delivery":"inline"}`)
	if result := s.load(forecast); strings.Contains(result, names.ToolCall) {
		t.Fatal(result)
	}
	s.fixedStep()
	s.fixedStep()
	if result := s.load(sendMail); !strings.Contains(result, names.ToolCall) {
		t.Fatal(result)
	}
}

func TestAPlanAnswersAheadForWithheldTools(t *testing.T) {
	s := fixedOffice(t, ``, visibility.Scope{})
	s.fixedStep()
	s.load(forecast)
	s.drop(forecast, sendMail)
	s.facts.Scope = &visibility.Scope{Fixed: true, Withheld: []string{"exit_plan_mode", sendMail, forecast}}
	if visible := s.view().Plan().Access.Visible; !slices.Equal(visible, []string{"bash", "read", "exit_plan_mode", forecast}) {
		t.Fatal(visible)
	}
	s.wantLoaded()
}

func TestWhyAnAgentIsLeftAlone(t *testing.T) {
	for want, scope := range map[string]visibility.Scope{
		"ptcCompatibility has no effect": {CodeMode: true, Unlisted: true},
		"a tool named tool_load":         {Withheld: []string{names.ToolLoad}},
	} {
		if aside := fixedOffice(t, `{"ptcCompatibility":true}`, scope).plan.Aside; aside == nil || !strings.Contains(aside.Fault, want) {
			t.Errorf("want %q, got %+v", want, aside)
		}
	}
}
