package step_test

import (
	"slices"
	"testing"

	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/step"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

// playAgainst makes requests until the provider takes one or the plugin gives up, and returns how many it made.
// The provider returns its error, or "".
func (s *session) playAgainst(provider func() string) int {
	for requests := 1; requests < 20; requests++ {
		s.request()
		message := provider()
		if message == "" {
			s.append(events.Event{Kind: events.Reply})
			return requests
		}
		failure := events.Event{Kind: events.TurnEnd, Code: "INVALID_REQUEST", Text: message}
		_, recovery := step.Recover(s.state, step.Facts{Facts: s.facts}, failure)
		if s.append(failure); recovery.Retry == nil {
			return requests
		}
	}
	s.t.Fatalf("the retries never end")
	return 0
}

func (s *session) rejecting(name, message string) func() string {
	return func() string {
		if slices.Contains(s.declared(), name) {
			return message
		}
		return ""
	}
}

func TestARejectedToolGoesInline(t *testing.T) {
	for message, othersStay := range map[string]bool{"Invalid schema for function '" + sendMail + "'": true, "could not read the request": false} {
		s := office(t, "")
		s.load(forecast)
		s.step()
		s.load(sendMail, readMail)
		if requests := s.playAgainst(s.rejecting(sendMail, message)); requests != 2 {
			t.Fatalf("%s: %d requests", message, requests)
		}
		wantText(t, s.note, "rejected", sendMail+` {"description"`)
		s.wantDeclared(names.ToolCall, true)
		s.wantDeclared(forecast, true)
		s.wantDeclared(readMail, othersStay)

		s = s.replayed()
		s.call(names.ToolCall, `{"name":"`+sendMail+`","text":"x"}`)
		s.compact(true)
		s.facts.Route = pro
		s.step()
		s.wantLoaded(sendMail)
		s.wantDeclared(sendMail, false)
	}
}

func TestACapOnToolsIsPassedOnce(t *testing.T) {
	s := office(t, "")
	s.load(forecast)
	s.step()
	limit := len(s.sent)
	capped := func() string {
		if len(s.sent) > limit {
			return "too many tools"
		}
		return ""
	}
	s.load(sendMail)
	s.playAgainst(capped)
	s.load(readMail)
	if requests := s.playAgainst(capped); requests != 1 || len(s.sent) > limit {
		t.Fatalf("%d requests, the last with %v", requests, s.declared())
	}
	s.wantLoaded(forecast, readMail, sendMail)
}

func TestAnUnrelatedRejectionStartsNoLoop(t *testing.T) {
	always := func() string { return "the content was filtered" }
	s := office(t, "")
	s.load(forecast)
	s.step()
	before := text.JSON(s.sent)
	for range 3 {
		if requests := s.playAgainst(always); requests != 1 || text.JSON(s.sent) != before {
			t.Fatalf("%d requests, the last with %v", requests, s.declared())
		}
	}
	s.load(sendMail)
	if first, later := s.playAgainst(always), s.playAgainst(always); first > 3 || later != 1 {
		t.Fatalf("%d requests, then %d", first, later)
	}
}

func TestAPinnedToolThatWasRejectedIsNotSentAgainOnceItIsMended(t *testing.T) {
	s := newSession(t, `{"alwaysVisible":["`+sendMail+`","`+readMail+`"]}`, officeTools())
	s.playAgainst(s.rejecting(sendMail, "bad request"))
	s.put(define(sendMail, "Mended."))
	s.drop(readMail)
	s.step()
	wantText(t, text.JSON(s.sent), "Mended.")
	s.wantDeclared(readMail, false)
}

func TestSearchTakesAnotherNameWhereItsOwnIsRefused(t *testing.T) {
	known, told := office(t, ""), newSession(t, "", officeTools())
	known.facts.Route = visibility.Route{Model: "openrouter/x-ai/grok-4"}
	known.step()
	told.playAgainst(told.rejecting(names.ToolSearch, "The function name tool_search is reserved"))
	for _, s := range []*session{known, told} {
		s.wantDeclared(names.ToolSearch, false)
		s.wantDeclared(names.OtherToolSearch, true)
		wantText(t, s.note, "or "+names.OtherToolSearch)
		s.text(names.OtherToolSearch, `{"query":"weather forecast"}`)
		s.wantLoaded(forecast)
	}
}
