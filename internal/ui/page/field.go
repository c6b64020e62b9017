package page

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/text"
)

// Control is how a setting is edited.
type Control string

// The controls. Each holds text; a switch's is "true" or "false".
const (
	Switch Control = "switch"
	Choice Control = "choice"
	Number Control = "number"
	Lines  Control = "lines"
	JSON   Control = "json"
)

const (
	pinsKey     = "alwaysVisible"
	readOnlyKey = "frameworkRetained"
	// quoteBytes is how much of the user's own text a message repeats.
	quoteBytes = 80
)

// jsonExamples has an example for each setting that is edited as JSON.
var jsonExamples = map[string]string{
	"categoryConfig": `{"billing": {"title": "Billing", "tools": ["mcp__stripe__*"]}}`,
	"toolKeywords":   `{"mcp__stripe__create_refund": ["chargeback"]}`,
}

// Field is one control of the form.
type Field struct {
	// Key is a setting, or a part of one such as budgets.maxLoadBatch.
	Key     string   `json:"key"`
	Control Control  `json:"control"`
	Choices []string `json:"choices,omitempty"`
	Text    string   `json:"text"`
	// Placeholder is what an empty number means, or an example of JSON.
	Placeholder string `json:"placeholder,omitempty"`
	ReadOnly    bool   `json:"readOnly,omitempty"`

	fallback any
	// least and most bound a number.
	least, most int64
}

// form is the schema as empty controls, in the schema's order.
var form = sync.OnceValue(func() []Field { return fieldsOf("", gjson.ParseBytes(config.Schema())) })

func fieldsOf(prefix string, schema gjson.Result) []Field {
	var fields []Field
	controls := map[string]Control{"boolean": Switch, "string": Choice, "integer": Number, "array": Lines, "object": JSON}
	for name, rule := range schema.Get("properties").ForEach {
		key := prefix + name.Str
		if rule.Get("properties").Exists() {
			fields = append(fields, fieldsOf(key+".", rule)...)
			continue
		}
		field := Field{Key: key, Control: controls[rule.Get("type").Array()[0].Str], ReadOnly: key == readOnlyKey, fallback: rule.Get("default").Value()}
		for _, choice := range rule.Get("enum").Array() {
			field.Choices = append(field.Choices, choice.Str)
		}
		switch field.Control {
		case Number:
			field.Placeholder = field.write(field.fallback)
			field.least, field.most = rule.Get("minimum").Int(), rule.Get("maximum").Int()
		case JSON:
			field.Placeholder = jsonExamples[key]
		}
		fields = append(fields, field)
	}
	return fields
}

// write turns a setting into the control's text. A hand-edited file may have given it any type.
func (f Field) write(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	case []any:
		lines := make([]string, len(value))
		for i, item := range value {
			lines[i] = f.write(item)
		}
		return strings.Join(lines, "\n")
	case map[string]any:
		if len(value) == 0 {
			return ""
		}
		var indented bytes.Buffer
		_ = json.Indent(&indented, []byte(text.JSON(value)), "", "  ") // What was just encoded is valid.
		return indented.String()
	}
	return text.JSON(value)
}

// read turns typed text into a setting. What doesn't fit the control stays text, for the schema to refuse.
func (f Field) read(typed string) (any, error) {
	if f.Control == Lines {
		return readLines(typed), nil
	}
	trimmed := strings.TrimSpace(typed)
	switch {
	case trimmed == "":
		return f.fallback, nil
	case f.Control == JSON:
		return readJSON(typed)
	case f.Control == Switch && (trimmed == "true" || trimmed == "false"):
		return trimmed == "true", nil
	case f.Control == Number:
		if number, err := strconv.ParseInt(trimmed, 10, 64); err == nil {
			return float64(number), nil
		}
	}
	return trimmed, nil
}

func readLines(typed string) []any {
	items, seen := []any{}, map[string]bool{"": true}
	for line := range strings.Lines(typed) {
		if line = strings.TrimSpace(line); !seen[line] {
			items, seen[line] = append(items, line), true
		}
	}
	return items
}

// readJSON also refuses a repeated key, of which the library would keep only the last value.
func readJSON(typed string) (any, error) {
	var value any
	if err := json.Unmarshal([]byte(typed), &value); err != nil {
		return nil, err
	}
	if key, found := repeatedKey(gjson.Parse(typed)); found {
		return nil, &json.SyntaxError{Offset: int64(key.Index) + 1}
	}
	return value, nil
}

func repeatedKey(value gjson.Result) (gjson.Result, bool) {
	if value.Type != gjson.JSON {
		return gjson.Result{}, false
	}
	seen := map[string]bool{}
	for key, member := range value.ForEach {
		if seen[key.String()] {
			return key, true
		}
		seen[key.String()] = true
		if inner, found := repeatedKey(member); found {
			return inner, true
		}
	}
	return gjson.Result{}, false
}

func (f Field) unreadable(typed string, err error, locale text.Locale) string {
	offset := int64(0)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset - 1 // The library counts the faulty byte too.
	}
	return text.PageBadJSON.In(locale, f.Key, 1+strings.Count(typed[:offset], "\n"), f.Placeholder)
}

func decode(raw json.RawMessage) map[string]any {
	object, _ := gjson.ParseBytes(raw).Value().(map[string]any)
	if object == nil {
		return map[string]any{}
	}
	return object
}
