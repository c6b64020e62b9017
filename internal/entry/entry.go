// Package entry answers the model's calls of the entries, and of tools that the plan doesn't allow.
// It only reads the agent's view: whatever a call changes is in its answer.
package entry

import (
	"encoding/json"

	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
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
	Refusal *visibility.Refusal `json:"refusal,omitempty"`
	Run     *Run                `json:"run,omitempty"`
	Value   *Value              `json:"value,omitempty"`
	Meta    *Meta               `json:"meta,omitempty"`
	// Urges is set when the answer tells the model to call a tool that the last request may have lacked.
	Urges bool `json:"-"`
	// Attachment goes after the program's output in Code Mode, where the model sees only what the program prints.
	Attachment string `json:"attachment,omitempty"`
}

// Respond answers a call. rawArguments is JSON text, as the model sent it.
func Respond(view *visibility.View, name, rawArguments string) Answer {
	handle, isEntry := map[string]func(*visibility.View, *arguments) Answer{
		names.ToolSearch: search, names.ToolList: list, names.ToolLoad: load, names.ToolCall: forward,
	}[name]
	if !isEntry {
		return gate(view, name)
	}
	args := parseArguments(view, name, rawArguments)
	if args.fields == nil {
		return args.invalid(text.NotAnObject)
	}
	return handle(view, args)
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
