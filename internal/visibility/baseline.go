package visibility

import (
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
)

// Later hosts load an MCP server's tools through this one, so hiding it would strand them.
var hostLoaders = names.Patterns{names.ServerPrefix("*") + "load_tools"}

// Baseline is the part of a catalog that is visible from the first request. It takes a pass
// over the catalog, so it is immutable and kept until the catalog, the scope or the settings change.
type Baseline struct {
	catalog  *catalog.Catalog
	scope    *Scope
	settings *Settings

	// tools includes those of the agent and its preset that are withheld for now.
	tools    map[string]bool
	overview string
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
	return &Baseline{facts.Catalog, facts.Scope, facts.Settings, tools, overview(facts.Catalog, tools, facts.Settings.Language)}
}

func namedVisible(name string, settings *Settings) bool {
	return settings.Visible(name) || hostLoaders.Match(name)
}
