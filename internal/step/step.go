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
	state.Log = state.Log.After(facts.Events...)
	state.baseline = state.baseline.For(facts.Facts)
	return state, visibility.NewView(facts.Facts, state.Log, state.Last, state.baseline)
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
	state.Log = state.Log.After(facts.Events...)
	state.baseline = state.baseline.For(facts.Facts)
	expected := state.afterLoads(call.Unlogged...)
	_, view := View(expected, Facts{Facts: facts.Facts})
	answer := Answer{Answer: entry.Respond(view, call.Name, call.Arguments)}
	if answer.Urges {
		_, next := View(expected.afterLoads(json.RawMessage(text.JSON(answer.Meta))), Facts{Facts: facts.Facts})
		answer.Next = next.Access()
	}
	return state, answer
}

// afterLoads returns the state as it will be once results with these metas are logged.
func (s State) afterLoads(metas ...json.RawMessage) State {
	for _, meta := range metas {
		s.Log = s.Log.After(events.Event{Kind: events.Result, Seq: s.Log.NextSeq(), Name: names.ToolLoad, Meta: meta})
	}
	return s
}
