package main

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/catalog"
)

// argumentsFor makes arguments for a tool. A call whose arguments are refused stops the benchmark.
func argumentsFor(tool *catalog.Tool) json.RawMessage {
	schema := gjson.ParseBytes(tool.Parameters)
	arguments, _ := json.Marshal(example(schema, schema)) // The values come from JSON.
	return arguments
}

// example returns a small value that most schemas accept.
func example(root, schema gjson.Result) any {
	if path, isLocal := strings.CutPrefix(schema.Get("$ref").Str, "#/"); isLocal {
		schema = root.Get(strings.ReplaceAll(path, "/", "."))
	}
	if first := schema.Get("[anyOf.0,oneOf.0].0"); first.Exists() {
		return example(root, first)
	}
	if choice := schema.Get("[enum.0,const].0"); choice.Exists() {
		return choice.Value()
	}
	switch schema.Get("type").String() {
	case "object":
		object, properties := map[string]any{}, schema.Get("properties").Map()
		for _, name := range schema.Get("required").Array() {
			object[name.Str] = example(root, properties[name.Str])
		}
		return object
	case "array":
		return []any{example(root, schema.Get("items"))}
	case "integer", "number":
		return 1
	case "boolean":
		return true
	}
	for _, text := range []string{"example", "2027-01-31", "KEY-1", "KEY"} {
		if fits, _ := regexp.MatchString(schema.Get("pattern").Str, text); fits && len(text) >= int(schema.Get("minLength").Int()) {
			return text
		}
	}
	return "example"
}
