package visibility

import (
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/refusal"
	"dsh-tool-search/internal/text"
)

// LoadCall shows the call that loads some tools.
func LoadCall(tools ...string) string { return names.ToolLoad + ` {"names":` + text.JSON(tools) + `}` }

// NotLoaded refuses a call of a hidden tool.
func (v *View) NotLoaded(name string) *refusal.Refusal {
	return refusal.New(refusal.ToolNotLoaded, text.NotLoaded.In(v.Settings.Language, name, LoadCall(name)))
}

// NotAdvertised refuses a call in the response that loaded the tool.
func (v *View) NotAdvertised(name string, delivery events.Delivery) *refusal.Refusal {
	return refusal.New(refusal.ToolNotAdvertised, text.NotAdvertised.In(v.Settings.Language, name, v.HowToCall(delivery)))
}

// Undeclared refuses a call of an inline tool by its own name.
func (v *View) Undeclared(name string) *refusal.Refusal {
	call := names.ToolCall + ` {"name":` + text.JSON(name) + `,"arguments":{...}}`
	return refusal.New(refusal.ToolNotAdvertised, text.Undeclared.In(v.Settings.Language, name, call))
}

// Gone refuses a tool that the host has dropped.
func (v *View) Gone(name string) *refusal.Refusal {
	return refusal.New(refusal.ToolUnavailable, text.Gone.In(v.Settings.Language, name))
}

// Unusable refuses a tool whose definition is past the limits.
func (v *View) Unusable(name string) *refusal.Refusal {
	return refusal.New(refusal.ToolUnavailable, text.Unusable.In(v.Settings.Language, name))
}
