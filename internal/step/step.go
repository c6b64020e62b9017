// Package step is the one pure step that every request about an agent takes:
// its state and the new facts go in, and its new state comes out with a plan or an answer.
package step

import (
	"encoding/json"

	"dsh-tool-search/internal/entry"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

// State is all that is kept about an agent between two requests. A step never changes one.
// The session's log and the last plan restore it, and the bridge has both.
type State struct {
	Log  events.Log
	Last visibility.Plan

	// baseline only saves work.
	baseline *visibility.Baseline
}

// Facts are what the bridge knows now.
type Facts struct {
	visibility.Facts
	// Events are those that were logged since the last request.
	Events []events.Event `json:"-"`
}

// View folds the facts in, and returns what the agent sees.
func View(state State, facts Facts) (State, *visibility.View) {
	state = state.with(facts)
	return state, state.view(facts)
}

// Plan decides the agent's next request.
func Plan(state State, facts Facts) (State, visibility.Plan) {
	state, view := View(state, facts)
	state.Last = view.Plan()
	return state, state.Last
}

// Call is a call that the bridge can't settle by itself: one of an entry, or one that the plan doesn't allow.
type Call struct {
	Name string `json:"name"`
	// Arguments is JSON text, as the model sent it.
	Arguments string `json:"arguments"`
	// Unlogged holds the meta of answered loads that the host has yet to log. A program can start a call that soon.
	Unlogged []json.RawMessage `json:"unlogged"`
}

// Answer is an entry's or the gate's answer.
type Answer struct {
	entry.Answer
	// Next is the access for the next request, to apply once this answer is logged.
	// Not every host waits for a plan between a result and that request.
	Next *visibility.Access `json:"next,omitempty"`
}

// Respond answers a call. What the answer loads is not in the new state: it counts once the host has logged it.
func Respond(state State, facts Facts, call Call) (State, Answer) {
	state = state.with(facts)
	expected := state
	for _, meta := range call.Unlogged {
		expected = expected.after(events.Event{Name: names.ToolLoad, Kind: events.Result, Meta: meta})
	}
	answer := Answer{Answer: entry.Respond(expected.view(facts), call.Name, call.Arguments)}
	if answer.Urges {
		result := events.Event{Kind: events.Result, Name: call.Name, Meta: json.RawMessage(text.JSON(answer.Meta))}
		if answer.Refusal != nil {
			result.Failed, result.Code = true, answer.Refusal.Code
		}
		answer.Next = expected.after(result).accessForNextStep(facts)
	}
	return state, answer
}

// Recovery is how an agent goes on after the provider has rejected a request.
type Recovery struct {
	// Retry starts another turn. It is nil if there is nothing to change in the request.
	Retry *visibility.Note   `json:"retry,omitempty"`
	Next  *visibility.Access `json:"next,omitempty"`
}

// Recover answers a failed request before its turn ends. The failure is not in the new state: it counts once it is logged.
func Recover(state State, facts Facts, failure events.Event) (State, Recovery) {
	state = state.with(facts)
	failure.Kind = events.TurnEnd
	expected := state.after(failure)
	retry := expected.view(facts).Retry()
	if retry == nil || expected.Log.Rejections.InARow == state.Log.Rejections.InARow {
		return state, Recovery{}
	}
	return state, Recovery{retry, expected.accessForNextStep(facts)}
}

func (s State) with(facts Facts) State {
	s.Log = s.Log.After(facts.Events...)
	s.baseline = s.baseline.For(facts.Facts)
	return s
}

// after returns the state as it will be once an event is logged.
func (s State) after(event events.Event) State {
	event.Seq = s.Log.NextSeq()
	s.Log = s.Log.After(event)
	return s
}

func (s State) view(facts Facts) *visibility.View {
	return visibility.NewView(facts.Facts, s.Log, s.Last, s.baseline)
}

func (s State) accessForNextStep(facts Facts) *visibility.Access {
	facts.Preparing = false
	return s.view(facts).Plan().Access
}
