package visibility

import (
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
)

// Refusal is a failure that the model can correct.
type Refusal struct {
	Code events.Code `json:"code"`
	// Text starts with the code, because the model sees nothing else.
	Text string `json:"text"`
}

// Refuse makes a refusal.
func (v *View) Refuse(code events.Code, reason text.Phrase, args ...any) *Refusal {
	return &Refusal{Code: code, Text: string(code) + ": " + v.Say(reason, args...)}
}

// And returns the refusal with one more sentence.
func (r Refusal) And(sentence string) *Refusal {
	r.Text += " " + sentence
	return &r
}

// LoadCall shows the call that loads some tools.
func LoadCall(tools ...string) string { return names.ToolLoad + ` {"names":` + text.JSON(tools) + `}` }

// NotLoaded refuses a call of a hidden tool.
func (v *View) NotLoaded(name string) *Refusal {
	return v.Refuse(events.ToolNotLoaded, text.NotLoaded, text.Name(name), LoadCall(name))
}
