package visibility

import (
	"sync"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
)

// hostTools are those of later hosts that no setting hides. They load an MCP server's tools through the first, so hiding it
// would strand those. They offer the others only once the user or a skill has turned them on. Whole names keep a user's tools out.
var hostTools = names.Patterns{
	names.ServerPrefix("*") + "load_tools",
	"team_task_create", "team_task_get", "team_task_list", "team_task_update",
	"office_convert", "office_recalculate", "office_render",
	"document_convert", "document_recalculate", "document_render",
}

// Baseline is the part of a catalog that is visible from the first request. It takes a pass
// over the catalog, so it is immutable and kept until the catalog, the scope or the settings change.
type Baseline struct {
	catalog  *catalog.Catalog
	scope    *Scope
	settings *Settings

	// tools includes those of the agent and its preset that are withheld for now.
	tools map[string]bool
	// hiddenBytes is the size of all other definitions.
	hiddenBytes int
	// overview holds a digest of each category that has other tools, by its id. Only a note needs it.
	overview func() map[string]string
}

// For returns the baseline under some facts, which is b itself if that still holds. b may be nil.
func (b *Baseline) For(facts Facts) *Baseline {
	if b != nil && b.catalog == facts.Catalog && b.scope == facts.Scope && b.settings == facts.Settings {
		return b
	}
	tools := map[string]bool{}
	for _, name := range facts.Catalog.Names {
		if namedVisible(name, facts.Settings) {
			tools[name] = true
		}
	}
	for _, name := range facts.Scope.Own {
		tools[name] = true
	}
	if facts.Settings.AlwaysAllowPresetTools {
		for _, name := range facts.Scope.Preset {
			tools[name] = true
		}
	}
	b = &Baseline{catalog: facts.Catalog, scope: facts.Scope, settings: facts.Settings, tools: tools}
	b.overview = sync.OnceValue(func() map[string]string { return overviewParts(b.catalog, tools) })
	b.hiddenBytes = b.bytesOutside(facts.Catalog.Names)
	return b
}

// bytesOutside returns the size of those of some tools that the baseline lacks.
func (b *Baseline) bytesOutside(tools []string) int {
	size := 0
	for _, name := range tools {
		switch tool := b.catalog.Get(name); {
		case tool == nil, b.tools[name]:
		case tool.Unusable:
			size += catalog.MaxDefinitionBytes
		default:
			size += tool.Size()
		}
	}
	return size
}

func namedVisible(name string, settings *Settings) bool {
	return settings.Visible(name) || hostTools.Match(name)
}
