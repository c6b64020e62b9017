package visibility

import (
	"encoding/json"
	"slices"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
)

// SearchName is the name under which the model knows tool_search.
func (v *View) SearchName() string { return v.searchName }

func (v *View) chooseSearchName() string {
	refused := v.Route.refusesSearchName() || v.Log.Rejections.Suspects[names.ToolSearch] == events.Named
	if refused || (v.frozen && v.Log.Declared.Has(names.OtherToolSearch)) {
		return names.OtherToolSearch
	}
	return names.ToolSearch
}

// entries returns the entries' definitions. Those that the model has already keep their words until the next cycle.
func (v *View) entries() []catalog.Definition {
	var kept []catalog.Definition
	last := v.last.Access
	switch {
	case last != nil && v.collectedWithEntries():
		// New words would arrive a request late, and then take turns with those of the last header.
		kept = last.Entries
	case v.frozen && v.Log.Declared.Ours():
		kept = v.Log.Declared.Entries
	case last != nil && v.frozen && v.last.Cycle == v.Log.Cycle:
		// In Code Mode the entries are in the SDK text, which no header records.
		kept = last.Entries
	}
	entries := v.newEntries()
	for i, entry := range entries {
		if at := slices.IndexFunc(kept, func(old catalog.Definition) bool { return old.Name == entry.Name }); at >= 0 {
			entries[i] = kept[at]
		}
	}
	return entries
}

// newEntries words the entries afresh. They are in every request, so argument names are left to explain themselves.
func (v *View) newEntries() []catalog.Definition {
	define := func(name string, description text.Phrase, properties string) catalog.Definition {
		parameters := json.RawMessage(`{"type":"object","properties":` + properties + `}`)
		return catalog.Definition{Name: name, Description: v.Say(description), Parameters: parameters}
	}
	searchDescription := text.SearchDescription
	if !v.Settings.LoadOnSearch {
		searchDescription = text.SearchOnlyDescription
	}
	entries := []catalog.Definition{
		define(v.searchName, searchDescription,
			`{"queries":{"type":"array","items":{"type":"string"}},"category":{"type":"string"}},"required":["queries"]`),
		define(names.ToolList, text.ListDescription,
			`{"category":{"type":"string"},"view":{"type":"string","enum":["categories","available","loaded","state"]},`+
				`"cursor":{"type":"string"},"limit":{"type":"integer"}}`),
		define(names.ToolLoad, text.LoadDescription,
			`{"names":{"type":"array","items":{"type":"string"}}},"required":["names"]`),
	}
	if v.needsCallEntry() {
		entries = append(entries, define(names.ToolCall, text.CallDescription,
			`{"name":{"type":"string"},"arguments":{"type":"object"}},"required":["name","arguments"]`))
	}
	return entries
}
