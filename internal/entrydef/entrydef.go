// Package entrydef defines the entry tools as the model sees them.
package entrydef

import (
	"encoding/json"
	"fmt"
	"slices"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
)

// Wording is all that the definitions depend on.
type Wording struct {
	Locale       text.Locale
	LoadOnSearch bool
}

// Definitions returns the three fixed entries, and tool_call after them if asked.
// They are in every request, so argument names are left to explain themselves.
func (w Wording) Definitions(withCall bool) []catalog.Definition {
	definitions := []catalog.Definition{
		define(names.ToolSearch, w.searchDescription(),
			`{"query":{"type":"string"},"limit":{"type":"integer"},"category":{"type":"string"}},"required":["query"]`),
		define(names.ToolList, text.ListDescription.In(w.Locale),
			`{"category":{"type":"string"},"view":{"type":"string","enum":["categories","available","loaded","state"]},`+
				`"cursor":{"type":"string"},"limit":{"type":"integer"}}`),
		define(names.ToolLoad, text.LoadDescription.In(w.Locale),
			`{"names":{"type":"array","items":{"type":"string"}}},"required":["names"]`),
	}
	if withCall {
		definitions = append(definitions, define(names.ToolCall, text.CallDescription.In(w.Locale),
			`{"name":{"type":"string"},"arguments":{"type":"object"}},"required":["name","arguments"]`))
	}
	return definitions
}

// Recognise finds this plugin's tool_search among declared tools, and returns its
// wording. The name alone is no proof: older plugins use it too. Saved sessions
// hold these descriptions, so a release that rewords one must still know the old.
func Recognise(declared []catalog.Definition) (Wording, bool) {
	at := slices.IndexFunc(declared, func(tool catalog.Definition) bool { return tool.Name == names.ToolSearch })
	if at < 0 {
		return Wording{}, false
	}
	for _, w := range []Wording{{text.English, true}, {text.English, false}, {text.Chinese, true}, {text.Chinese, false}} {
		if w.searchDescription() == declared[at].Description {
			return w, true
		}
	}
	return Wording{}, false
}

func (w Wording) searchDescription() string {
	if w.LoadOnSearch {
		return text.SearchDescription.In(w.Locale)
	}
	return text.SearchOnlyDescription.In(w.Locale)
}

func define(name, description, properties string) catalog.Definition {
	return catalog.Definition{
		Name:        name,
		Description: description,
		Parameters:  json.RawMessage(fmt.Sprintf(`{"type":"object","properties":%s}`, properties)),
	}
}
