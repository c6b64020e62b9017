package config

import (
	_ "embed"
	"encoding/json"
	"slices"
	"sync"

	"dsh-tool-search/internal/schema"
	"dsh-tool-search/internal/text"
)

//go:embed schema.json
var schemaJSON string

// Schema returns the JSON Schema of the settings.
func Schema() json.RawMessage { return json.RawMessage(schemaJSON) }

// Defaults returns an object with every key at its default.
func Defaults() json.RawMessage {
	defaults := map[string]json.RawMessage{}
	for key, rule := range rules().Properties {
		defaults[key] = rule.Default
	}
	return json.RawMessage(text.JSON(defaults))
}

var validator = sync.OnceValue(func() *schema.Schema {
	compiled, err := schema.Compile(Schema())
	if err != nil {
		panic(err)
	}
	return compiled
})

// rule is what defaults and advice need to know of one place in the schema.
type rule struct {
	Type                 any
	Enum                 []string
	Minimum, Maximum     int
	Default              json.RawMessage
	Items                *rule
	Properties           map[string]*rule
	AdditionalProperties json.RawMessage
}

var rules = sync.OnceValue(func() *rule {
	root := &rule{}
	mustDecode(Schema(), root)
	return root
})

// below returns the rule for a key or an index, or nil for an unknown key.
func (r *rule) below(step string) *rule {
	switch {
	case r.Items != nil:
		return r.Items
	case r.Properties != nil:
		return r.Properties[step]
	}
	anyKey := &rule{}
	mustDecode(r.AdditionalProperties, anyKey)
	return anyKey
}

func (r *rule) takes(jsonType string) bool {
	types, _ := r.Type.([]any)
	return r.Type == jsonType || slices.Contains(types, any(jsonType))
}

func (r *rule) offers(value any) bool {
	choice, _ := value.(string)
	return slices.Contains(r.Enum, choice)
}
