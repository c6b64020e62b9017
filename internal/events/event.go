// Package events folds a session's log into the state of its current cycle.
// Live and replayed sessions go through the same fold.
package events

import (
	"encoding/json"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/usage"
)

// Kind says what a log event means to the fold.
type Kind string

// The kinds of event that the bridge forwards.
const (
	// Prompt is a message of the user's.
	Prompt Kind = "prompt"
	// Step is the start of a step.
	Step Kind = "step"
	// Note is a message that the plugin added to the conversation.
	Note Kind = "note"
	// Header is the model and tool list of a request.
	Header Kind = "header"
	// Reply is the model's response to a request.
	Reply Kind = "reply"
	// TurnEnd has a Code if the turn failed.
	TurnEnd Kind = "turnEnd"
	// Result is the logged end of a tool call.
	Result Kind = "result"
	// Replaced says that pruning or compaction took events out of the model's view.
	Replaced Kind = "replaced"
	// Compaction is the end of a compaction.
	Compaction Kind = "compaction"
	// Command is the end of a user's slash command.
	Command Kind = "command"
)

// Event is the part of a log event that the fold needs.
type Event struct {
	Kind Kind `json:"kind"`
	// Seq is the event's place in the log.
	Seq int `json:"seq"`

	// Model, Names, Series and Tools belong to a header. Series marks one from which the host counts added tools anew.
	Model  string   `json:"model,omitempty"`
	Names  []string `json:"names,omitempty"`
	Series bool     `json:"series,omitempty"`
	// Tools defines the entries, and in the newest header that has them, every tool.
	Tools []catalog.Definition `json:"-"`

	// Name is the tool of a result, or the command.
	Name string `json:"name,omitempty"`
	// Code says why a result or a turn failed.
	Code Code `json:"code,omitempty"`
	// Meta is what an entry's result or a note stored.
	Meta json.RawMessage `json:"meta,omitempty"`
	// Nested marks the result of a call inside a Code Mode program.
	Nested bool `json:"nested,omitempty"`
	// Text is the start of the newest prompt, or of a failure's message.
	Text string `json:"text,omitempty"`

	// Tokens belong to a reply.
	Tokens usage.Tokens `json:"tokens"`
	// Bytes is the size of a note, or of the result of a search, a list or a load.
	Bytes int `json:"bytes,omitempty"`

	// Failed is set on a result, compaction or command that ended in an error.
	Failed bool `json:"failed,omitempty"`
	// Manual marks a compaction that the user asked for.
	Manual bool `json:"manual,omitempty"`
	// Seqs are the replaced events.
	Seqs []int `json:"seqs,omitempty"`
}

// Code says why a call failed. The log keeps it with the call's result.
type Code string

// The codes with which the plugin refuses a call.
const (
	InvalidArgs         Code = "INVALID_ARGS"
	CategoryUnavailable Code = "CATEGORY_UNAVAILABLE"
	CursorUnavailable   Code = "CURSOR_UNAVAILABLE"
	ToolUnavailable     Code = "TOOL_UNAVAILABLE"
	StaleCandidate      Code = "STALE_CANDIDATE"
	CompactionRequired  Code = "COMPACTION_REQUIRED"
	BudgetExceeded      Code = "BUDGET_EXCEEDED"
	ToolNotLoaded       Code = "TOOL_NOT_LOADED"
	ToolNotAdvertised   Code = "TOOL_NOT_ADVERTISED"
)

// reachedTool reports whether a call that ended with this code got as far as its tool.
func (c Code) reachedTool() bool {
	switch c {
	case ToolNotLoaded, ToolNotAdvertised, ToolUnavailable, "UNKNOWN_TOOL", "ABORTED_BEFORE_DISPATCH":
		return false
	default:
		return true
	}
}
