package visibility

import (
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/usage"
)

// declarationBytes are a declaration's keys, quotes and commas: {"name":"","description":"","input_schema":},
const declarationBytes = 45

// DeclaredSize is what a definition adds to a request.
func DeclaredSize(definition catalog.Definition) int { return definition.Size() + declarationBytes }

// SparedBytes is how much shorter a prompt is now than it would be without the plugin. It is negative if the plugin adds more than it hides.
func (v *View) SparedBytes() int {
	if v.Aside() != nil {
		return 0
	}
	spared := -v.Log.Activity.AddedBytes()
	for _, tool := range v.Catalog.Tools {
		// An inline definition is among the added bytes.
		if v.Hidden(tool.Name) || v.IsInline(tool.Name) {
			spared += DeclaredSize(tool.Definition)
		}
	}
	for _, section := range v.hiddenSections {
		spared += len(v.Guidance[section])
	}
	for _, entry := range v.entries() {
		spared -= DeclaredSize(entry)
	}
	return spared
}

// Totals returns what some of the session's requests came to.
func (v *View) Totals(tally usage.Tally) usage.Totals {
	totals := usage.Totals{Requests: tally.Requests, Detours: tally.Detours, Saving: tally.Saving(v.SparedBytes()), Calls: map[string]int{}}
	for name, count := range tally.Calls {
		if v.Catalog.Get(name) != nil && !config.CoreTools.Match(name) {
			totals.Calls[name] = count
		}
	}
	return totals
}
