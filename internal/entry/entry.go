// Package entry answers the model's calls of the entry tools.
package entry

import (
	"encoding/json"

	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/refusal"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

// MaxResultBytes keeps a result under the size at which the host may prune it.
const MaxResultBytes = 7900

// ValueSchema describes Value to the host, and to the programs of Code Mode.
const ValueSchema = `{"type":"object","properties":{"text":{"type":"string"},"tools":{"type":"array","items":{"type":"object",` +
	`"properties":{"name":{"type":"string"},"status":{"type":"string"},"summary":{"type":"string"}}}}}}`

// Status is what a call did with a tool.
type Status string

// The statuses of a tool in a result.
const (
	Loaded        Status = "loaded"
	AlreadyLoaded Status = "already_loaded"
	Candidate     Status = "candidate"
)

// Card is one tool of a result.
type Card struct {
	Name    string `json:"name"`
	Status  Status `json:"status"`
	Summary string `json:"summary,omitempty"`
	Ref     string `json:"ref,omitempty"`
}

// Findings are a result for programs and for the page's cards.
type Findings struct {
	Tools      []Card     `json:"tools"`
	Hidden     int        `json:"hidden"`
	Unmatched  []string   `json:"unmatched,omitempty"`
	View       string     `json:"view,omitempty"`
	Categories []Category `json:"categories,omitempty"`
	Cursor     string     `json:"cursor,omitempty"`
	State      *State     `json:"state,omitempty"`
}

// Value is what a call returns. The model reads Text.
type Value struct {
	Text string `json:"text"`
	Findings
}

// Meta is stored with the result's event. Record is nil unless the set grew.
type Meta struct {
	*events.Record
	Card Findings `json:"card"`
}

// Run is a call that tool_call has checked.
type Run struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
}

// Answer holds a refusal, a call to run, or a value.
type Answer struct {
	Refusal *refusal.Refusal `json:"refusal,omitempty"`
	Run     *Run             `json:"run,omitempty"`
	Value   *Value           `json:"value,omitempty"`
	Meta    *Meta            `json:"meta,omitempty"`
	// Grant is added to the agent's access once the result is logged. Its refusals last until the next request.
	Grant *visibility.Access `json:"grant,omitempty"`
	// Attachment goes after the program's output in Code Mode, where the model sees only what the program prints.
	Attachment string `json:"attachment,omitempty"`
}

// call is one call of an entry tool.
type call struct {
	*visibility.View
	arguments
	id     string
	locale text.Locale
}

// Call answers a call of an entry tool. rawArguments is JSON text, as the model sent it.
func Call(view *visibility.View, callID, name, rawArguments string) Answer {
	c := &call{View: view, id: callID, locale: view.Settings.Language}
	handle, known := map[string]func() Answer{
		names.ToolSearch: c.search, names.ToolList: c.list, names.ToolLoad: c.load, names.ToolCall: c.forward,
	}[name]
	if !known {
		return Answer{Refusal: c.unknownTool(name)}
	}
	if c.arguments = parseArguments(name, rawArguments); c.fields == nil {
		return c.invalid(text.NotAnObject.In(c.locale))
	}
	return handle()
}

func refuse(code refusal.Code, reason string) Answer {
	return Answer{Refusal: refusal.New(code, reason)}
}

func answer(body string, findings Findings) Answer {
	if findings.Tools == nil {
		findings.Tools = []Card{}
	}
	return Answer{Value: &Value{body, findings}, Meta: &Meta{Card: findings}}
}

// tighter returns the smaller of a limit and an optional budget.
func tighter(limit, budget int) int {
	if budget > 0 {
		return min(limit, budget)
	}
	return limit
}
