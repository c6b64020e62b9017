package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/choice"
	"dsh-tool-search/internal/entry"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/step"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/userfile/toolfile"
	"dsh-tool-search/internal/visibility"
)

// maxQueryBytes is far above the model's maxQueryChars, since test sets use whole requests as queries.
const maxQueryBytes = 16 << 10

var errLongQuery = fmt.Errorf("the query is longer than the limit of %d bytes", maxQueryBytes)

// session is a new session before its first message, with nothing learned. It takes the sidecar's own steps.
type session struct {
	facts step.Facts
	state step.State
	view  *visibility.View
	// request is a search without its queries.
	request choice.Request
}

func newSession(tools []*catalog.Tool, described toolfile.Session) *session {
	settings := *cmp.Or(described.Settings, defaultSettings())
	// A session has no search where it hides nothing, but whoever asks here wants to see one.
	settings.HideAbove = 0
	facts := step.Facts{Facts: visibility.Facts{
		Settings: visibility.NewSettings(settings, ""),
		Catalog:  catalog.New(tools, settings),
		Scope:    &visibility.Scope{Own: described.Own, Preset: described.Preset},
	}.WithInstructions(described.Instructions)}
	state, view := step.View(step.State{}, facts)
	if described.Settings != nil && described.Settings.NotWorthHiding(view.HideableBytes()) {
		warnf("a session would show all these tools, which are under hideAbove (%d bytes); answering as if they were hidden", described.Settings.HideAbove)
	}
	return &session{facts, state, view, entry.ChoiceRequest(view, nil)}
}

func (s *session) choose(request choice.Request, query string) (choice.Result, error) {
	if len(query) > maxQueryBytes {
		return choice.Result{}, errLongQuery
	}
	if !utf8.ValidString(query) {
		return choice.Result{}, errors.New("the query is not UTF-8 text")
	}
	request.Queries = []string{strings.TrimSpace(query)}
	return choice.Choose(s.view.Catalog, request), nil
}

// What a search does with a tool.
const (
	loaded    = "loaded"
	visible   = "visible"
	candidate = "candidate"
)

func (s *session) status(pick choice.Pick) string {
	switch {
	case !pick.Wanted || pick.Tool.Unusable:
		return candidate
	case s.view.InBaseline(pick.Tool.Name):
		return visible
	case !s.view.Settings.LoadOnSearch:
		return candidate
	}
	return loaded
}

// play sends a message and makes the model's first calls. It returns what the agent then sees.
func (s *session) play(message string, calls []toolfile.Call) *visibility.View {
	facts := s.facts
	facts.Events, facts.Heard, facts.Preparing = []events.Event{{Kind: events.Prompt, Seq: 1, Text: message}}, []string{message}, true
	state, plan := step.Plan(s.state, facts)
	log := func(event events.Event, meta any) *visibility.View {
		var view *visibility.View
		event.Seq, event.Meta = state.Log.NextSeq(), json.RawMessage(text.JSON(meta))
		state, view = step.View(state, step.Facts{Facts: s.facts.Facts, Events: []events.Event{event}})
		return view
	}
	view := s.view
	if plan.Note != nil {
		view = log(events.Event{Kind: events.Note}, plan.Note.Record)
	}
	for _, call := range calls {
		if !names.IsEntry(call.Name) {
			continue
		}
		if _, answer := step.Respond(state, s.facts, step.Call{Name: call.Name, Arguments: string(call.Arguments)}); answer.Meta != nil {
			view = log(events.Event{Kind: events.Result, Name: call.Name}, answer.Meta)
		}
	}
	return view
}
