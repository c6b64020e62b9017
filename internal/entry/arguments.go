package entry

import (
	"cmp"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

// echoBytes is the most of a wrong value that a refusal repeats.
const echoBytes = 100

const searchExample = `{"queries":["create calendar event"]}`

var examples = map[string]string{
	names.ToolList: `{}`,
	names.ToolLoad: `{"names":["NAME"]}`,
	names.ToolCall: `{"name":"NAME","arguments":{}}`,
}

// arguments reads what models really send. Each argument goes by several keys, as other tool searches name it.
type arguments struct {
	view   *visibility.View
	entry  string
	fields gjson.Result
	// wrong refuses the first field that couldn't be read.
	wrong *Answer
}

func parseArguments(view *visibility.View, entry, raw string) *arguments {
	a := &arguments{view: view, entry: entry}
	if raw == "" || json.Valid([]byte(raw)) {
		a.fields = asObject(gjson.Parse(raw))
	}
	return a
}

// asObject unwraps an object that was sent as a JSON string, and reads an absent one as empty.
func asObject(value gjson.Result) gjson.Result {
	if value.Type == gjson.String && json.Valid([]byte(value.Str)) {
		value = gjson.Parse(value.Str)
	}
	if absent(value) {
		return gjson.Parse("{}")
	}
	return value
}

func absent(value gjson.Result) bool {
	return value.Type == gjson.Null || value.Raw == "{}" || (value.Type == gjson.String && strings.TrimSpace(value.Str) == "")
}

// first returns the first of the keys that is present, and its value.
func (a *arguments) first(keys []string) (key string, value gjson.Result) {
	for _, key := range keys {
		if value := a.fields.Get(key); !absent(value) {
			return key, value
		}
	}
	return "", gjson.Result{}
}

func (a *arguments) reject(key string, want text.Phrase) {
	if a.wrong == nil {
		a.wrong = new(a.invalid(text.WrongArgument, key, a.view.Say(want), text.Clip(a.fields.Get(key).Raw, echoBytes)))
	}
}

// word returns a trimmed string, or "" if the field is absent.
func (a *arguments) word(keys ...string) string {
	key, value := a.first(keys)
	if key != "" && value.Type != gjson.String {
		a.reject(key, text.WantString)
	}
	return strings.TrimSpace(value.Str)
}

// count returns a positive whole number, or 0 if the field is absent.
func (a *arguments) count(keys ...string) int {
	key, value := a.first(keys)
	if key == "" {
		return 0
	}
	number, err := strconv.ParseFloat(strings.TrimSpace(value.String()), 64)
	if err != nil || number < 1 || number != math.Trunc(number) {
		a.reject(key, text.WantCount)
		return 0
	}
	return int(min(number, math.MaxInt16))
}

// texts returns the strings under all of the keys. Each may hold one string, a list, or a list as JSON text.
func (a *arguments) texts(keys ...string) []string {
	var texts []string
	for _, key := range keys {
		value := a.fields.Get(key)
		if inner := gjson.Parse(value.Str); inner.IsArray() && json.Valid([]byte(value.Str)) {
			value = inner
		}
		for _, item := range value.Array() {
			if item.Type == gjson.String && !absent(item) {
				texts = append(texts, strings.TrimSpace(item.Str))
			} else if !absent(item) {
				a.reject(key, text.WantStrings)
			}
		}
	}
	return texts
}

// invalid refuses the call, and shows a good one.
func (a *arguments) invalid(reason text.Phrase, args ...any) Answer {
	example := a.view.Say(text.Example, a.entry+" "+cmp.Or(examples[a.entry], searchExample))
	return Answer{Refusal: a.view.Refuse(events.InvalidArgs, reason, args...).And(example)}
}

// echo quotes a model's own word back to it.
func echo(word string) string { return text.JSON(text.Clip(word, echoBytes)) }
