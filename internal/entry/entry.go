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
	// Baseline marks a tool that is callable without ever having been loaded.
	Baseline bool `json:"baseline,omitempty"`
}

// Findings are a result for programs and for the page's cards.
type Findings struct {
	Tools  []Card `json:"tools"`
	Hidden int    `json:"hidden"`
	// Queries are those of a search.
	Queries   []string `json:"queries,omitempty"`
	Unmatched []string `json:"unmatched,omitempty"`
	// Obstacles say what kept tools from being found or loaded, in the model's words.
	Obstacles  []string   `json:"obstacles,omitempty"`
	View       string     `json:"view,omitempty"`
	Categories []Category `json:"categories,omitempty"`
	// More counts the items of a list that follow its Cursor.
	More   int    `json:"more,omitempty"`
	Cursor string `json:"cursor,omitempty"`
	State  *State `json:"state,omitempty"`
}

// Value is what a call returns. The model reads Text.
type Value struct {
	Text string `json:"text"`
	Findings
}

// Meta is stored with the result's event.
type Meta struct {
	// Record is nil unless the loaded set grew.
	*events.Record
	Card *Findings `json:"card,omitempty"`
	// CallMeta is set for tool_call.
	*events.CallMeta
}

// Run is a call for the bridge to run inside tool_call.
type Run struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
	// Remark follows the call's result.
	Remark string `json:"remark,omitempty"`
}

// Answer holds a refusal, a call to run, or a value. The gate's can be empty, which leaves the call to the host.
type Answer struct {
	Refusal *visibility.Refusal `json:"refusal,omitempty"`
	Run     *Run                `json:"run,omitempty"`
	Value   *Value              `json:"value,omitempty"`
	Meta    *Meta               `json:"meta,omitempty"`
	// Urges is set when the answer tells the model to call a tool that the last request may have lacked.
	Urges bool `json:"-"`
}

// Respond answers a call. rawArguments is JSON text, as the model sent it.
func Respond(view *visibility.View, name, rawArguments string) Answer {
	if !names.IsEntry(name) {
		return gate(view, name)
	}
	args := parseArguments(view, name, rawArguments)
	switch {
	case !args.fields.IsObject():
		return args.invalid(text.NotAnObject)
	case name == names.ToolList:
		return list(view, args)
	case name == names.ToolLoad:
		return load(view, args)
	case name == names.ToolCall:
		return forward(view, args)
	}
	return search(view, args)
}

func answer(body string, findings Findings) Answer {
	if findings.Tools == nil {
		findings.Tools = []Card{}
	}
	return Answer{Value: &Value{body, findings}, Meta: &Meta{Card: &findings}}
}

// tighter returns the smaller of two limits, of which zero means none.
func tighter(limit, other int) int {
	if limit == 0 || other == 0 {
		return max(limit, other)
	}
	return min(limit, other)
}
