package entry

import (
	"encoding/json"
	"strings"

	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

// State is the loaded set in detail.
type State struct {
	Selected []string `json:"selected"`
	// Advertised are the selected tools whose definition the model has been sent.
	Advertised []string `json:"advertised"`
	// Inline are the selected tools that aren't declared.
	Inline []string `json:"inline"`
	// Dropped and Changed are the invalidated tools.
	Dropped     []string `json:"dropped"`
	Changed     []string `json:"changed"`
	SchemaBytes int      `json:"schemaBytes"`
	// Budgets holds the budgets that are set.
	Budgets json.RawMessage `json:"budgets"`
}

// StateOf describes an agent's loaded set.
func StateOf(view *visibility.View) *State {
	state := &State{
		Selected: append([]string{}, view.LoadedNames()...), Dropped: append([]string{}, view.Dropped()...),
		Advertised: []string{}, Inline: []string{}, Changed: []string{},
		Budgets: json.RawMessage(text.JSON(view.Settings.Budgets)),
	}
	for _, name := range state.Selected {
		if view.Advertised(name) {
			state.Advertised = append(state.Advertised, name)
		}
		if view.IsInline(name) {
			state.Inline = append(state.Inline, name)
		}
	}
	for _, tool := range view.Active() {
		state.SchemaBytes += tool.Size()
		if view.Outdated(tool) {
			state.Changed = append(state.Changed, tool.Name)
		}
	}
	return state
}

// lines writes the state, with each list of names cut to room bytes.
func (s *State) lines(locale text.Locale, room int) []string {
	var lines []string
	for i, list := range []struct {
		phrase text.Phrase
		names  []string
	}{
		{text.StateSelected, s.Selected}, {text.StateAdvertised, s.Advertised}, {text.StateInline, s.Inline},
		{text.StateDropped, s.Dropped}, {text.StateChanged, s.Changed},
	} {
		if len(list.names) > 0 || i < 2 {
			lines = append(lines, strings.TrimSpace(list.phrase.In(locale, len(list.names), text.Names(list.names, room))))
		}
	}
	return append(lines, text.StateBudgets.In(locale, s.Budgets, s.SchemaBytes))
}

func showState(view *visibility.View) Answer {
	room := tighter(MaxResultBytes, view.Settings.Budgets.MaxListResultBytes)
	state := StateOf(view)
	lines := append(state.lines(view.Settings.Language, room/6), view.Say(text.StillHidden, view.HiddenCount()))
	body := strings.Join(lines, "\n")
	if len(body) > room {
		return Answer{Refusal: view.Exceeded("maxListResultBytes", room, len(body), text.SearchInstead)}
	}
	return answer(body, Findings{View: viewState, Hidden: view.HiddenCount(), State: state})
}
