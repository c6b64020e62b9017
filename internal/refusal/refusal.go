// Package refusal names the ways in which the plugin turns a call down.
package refusal

// Code says why a call was refused.
type Code string

// The codes that a model can meet.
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

// Refusal is a failure that the model can correct.
type Refusal struct {
	Code Code `json:"code"`
	// Text starts with the code, because the model sees nothing else.
	Text string `json:"text"`
}

// New makes a refusal.
func New(code Code, reason string) *Refusal {
	return &Refusal{Code: code, Text: string(code) + ": " + reason}
}
