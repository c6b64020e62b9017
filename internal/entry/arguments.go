package entry

import (
	"encoding/json"
	"strconv"
	"strings"

	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

// echoBytes is the most of a wrong value that a refusal repeats.
const echoBytes = 100

var examples = map[string]string{
	names.ToolSearch: `{"query":"create calendar event"}`,
	names.ToolList:   `{}`,
	names.ToolLoad:   `{"names":["NAME"]}`,
	names.ToolCall:   `{"name":"NAME","arguments":{}}`,
}

// arguments reads what models really send, and remembers the first field that it can't.
type arguments struct {
	view   *visibility.View
	entry  string
	fields map[string]json.RawMessage
	// wrong refuses the first field that couldn't be read.
	wrong *Answer
}

// parseArguments leaves fields nil if raw is no object.
func parseArguments(view *visibility.View, entry, raw string) *arguments {
	a := &arguments{view: view, entry: entry}
	if json.Unmarshal(asObject(json.RawMessage(raw)), &a.fields) != nil {
		a.fields = nil
	}
	return a
}

// asObject unwraps an object that was sent as a JSON string, and reads an absent one as empty.
func asObject(raw json.RawMessage) json.RawMessage {
	var inner string
	if json.Unmarshal(raw, &inner) == nil {
		raw = json.RawMessage(inner)
	}
	if absent(raw) {
		return json.RawMessage("{}")
	}
	return raw
}

func absent(raw json.RawMessage) bool {
	switch strings.TrimSpace(string(raw)) {
	case "", "null", `""`, "{}":
		return true
	}
	return false
}

func (a *arguments) reject(key string, want text.Phrase) {
	if a.wrong == nil {
		a.wrong = new(a.invalid(text.WrongArgument, key, a.view.Say(want), text.Clip(string(a.fields[key]), echoBytes)))
	}
}

// word returns a trimmed string, or "" if the field is absent.
func (a *arguments) word(key string) string {
	var value string
	if raw := a.fields[key]; !absent(raw) && json.Unmarshal(raw, &value) != nil {
		a.reject(key, text.WantString)
	}
	return strings.TrimSpace(value)
}

// count returns a positive whole number of at most ceiling, or fallback if the field is absent.
func (a *arguments) count(key string, fallback, ceiling int) int {
	raw := a.fields[key]
	if absent(raw) {
		return min(fallback, ceiling)
	}
	value, err := strconv.ParseFloat(strings.Trim(string(raw), `" `), 64)
	if bounded := min(value, float64(ceiling)); err == nil && value >= 1 && bounded == float64(int(bounded)) {
		return int(bounded)
	}
	a.reject(key, text.WantCount)
	return 0
}

// words returns a list, which may be given as one string, or as JSON or with commas inside one.
func (a *arguments) words(key string) []string {
	raw := a.fields[key]
	var list []string
	var single string
	switch {
	case absent(raw), json.Unmarshal(raw, &list) == nil:
	case json.Unmarshal(raw, &single) != nil:
		a.reject(key, text.WantNames)
	case json.Unmarshal([]byte(single), &list) != nil:
		list = strings.Split(single, ",")
	}
	var words []string
	for _, word := range list {
		if word = strings.TrimSpace(word); word != "" {
			words = append(words, word)
		}
	}
	return words
}

// invalid refuses the call, and shows a good one.
func (a *arguments) invalid(reason text.Phrase, args ...any) Answer {
	example := a.view.Say(text.Example, a.entry+" "+examples[a.entry])
	return Answer{Refusal: a.view.Refuse(events.InvalidArgs, reason, args...).And(example)}
}

// echo quotes a model's own word back to it.
func echo(word string) string { return text.JSON(text.Clip(word, echoBytes)) }
