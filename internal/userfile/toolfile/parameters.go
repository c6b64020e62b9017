package toolfile

import (
	"encoding/json"

	"github.com/tidwall/gjson"
)

// readParameters returns a tool's JSON Schema.
func (r *reader) readParameters(value gjson.Result) json.RawMessage {
	switch {
	case value.IsArray():
		return r.schemaOfArguments(value)
	case !isSchema(value):
		r.failf(value, `found %s where a schema should be; write {"type": "object", "properties": {...}}, or a list of {"name", "type", "description"}`, found(value))
	}
	return r.raw(value)
}

// isSchema tells a JSON Schema from a wrapper around one, and from a bare map of parameters.
// The search would see no parameter in either.
func isSchema(value gjson.Result) bool {
	if !value.IsObject() {
		return value.IsBool()
	}
	onlyRemarks := true
	for key, member := range value.ForEach {
		switch key.Str {
		case "properties", "patternProperties", "additionalProperties", "$ref", "$schema", "$defs", "anyOf", "oneOf", "allOf":
			return true
		case "type":
			// An object here is a parameter that happens to be called type.
			if !member.IsObject() {
				return true
			}
			onlyRemarks = false
		case "title", "description", "required":
			onlyRemarks = onlyRemarks && !member.IsObject()
		default:
			onlyRemarks = false
		}
	}
	return onlyRemarks
}

// schemaOfArguments converts a list of {name, type, desc, optional}, as in Docker's MCP registry.
func (r *reader) schemaOfArguments(list gjson.Result) json.RawMessage {
	properties, required := map[string]map[string]json.RawMessage{}, []string{}
	for argument := range r.items(list, "the arguments") {
		name, needed, property := "", true, map[string]json.RawMessage{}
		for key, value := range r.members(argument, "an argument") {
			switch key {
			case "name":
				name = r.text(value, `"name"`)
			case "optional":
				needed = !value.Bool()
			case "required":
				needed = value.Bool()
			case "desc":
				property["description"] = r.raw(value)
			default:
				property[key] = r.raw(value)
			}
		}
		if name == "" {
			r.failf(argument, `this argument has no "name": found %s`, found(argument))
		}
		if properties[name] = property; needed {
			required = append(required, name)
		}
	}
	schema, err := json.Marshal(struct {
		Type       string   `json:"type"`
		Properties any      `json:"properties"`
		Required   []string `json:"required,omitempty"`
	}{"object", properties, required})
	if err != nil {
		r.failf(list, "these arguments are nested too deeply")
	}
	return schema
}
