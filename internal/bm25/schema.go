package bm25

import (
	"encoding/json"

	"github.com/tidwall/gjson"
)

// A schema is read only this far, so that no shape of it costs more than their product.
const (
	maxSchemaBytes = 32 << 10
	maxSchemaDepth = 12
)

// readSchema reports the names, choices and descriptions in a JSON Schema. It follows no reference,
// since the definitions are read where they stand, and takes what it can from invalid JSON.
func readSchema(schema json.RawMessage, report func(field, string)) {
	walkSchema(gjson.Parse(string(schema[:min(len(schema), maxSchemaBytes)])), maxSchemaDepth, report)
}

func walkSchema(node gjson.Result, depth int, report func(field, string)) {
	if depth == 0 || node.Type != gjson.JSON {
		return
	}
	node.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "description", "title":
			report(parameterText, value.Str)
		case "enum", "const":
			value.ForEach(func(_, choice gjson.Result) bool {
				report(parameterChoices, choice.Str)
				return true
			})
		case "properties", "$defs", "definitions":
			value.ForEach(func(name, child gjson.Result) bool {
				report(parameterNames, name.Str)
				walkSchema(child, depth-1, report)
				return true
			})
		case "", "items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf": // An array's items have no key.
			walkSchema(value, depth-1, report)
		}
		return true
	})
}
