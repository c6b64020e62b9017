package visibility

import (
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
)

// Later hosts load an MCP server's tools through this one, so hiding it would strand them.
var hostLoaders = names.Patterns{"mcp__*__load_tools"}

// layout is the part of a view that takes a pass over the catalog, and is kept
// until the catalog, the scope or the settings change.
type layout struct {
	catalog  *catalog.Catalog
	scope    *Scope
	settings *Settings

	baseline map[string]bool
	overview string
}

func (a *Agent) currentLayout(settings *Settings) *layout {
	if l := a.layout; l == nil || l.catalog != a.Catalog || l.scope != a.Scope || l.settings != settings {
		baseline := baselineOf(a.Catalog, a.Scope, settings)
		a.layout = &layout{a.Catalog, a.Scope, settings, baseline, overview(a.Catalog, baseline, settings.Language)}
	}
	return a.layout
}

func namedVisible(name string, settings *Settings) bool {
	return settings.Visible(name) || hostLoaders.Match(name)
}

// baselineOf returns the tools that are visible from the first request. Of the
// agent's own and its preset's, that includes any that are withheld for now.
func baselineOf(tools *catalog.Catalog, scope *Scope, settings *Settings) map[string]bool {
	baseline := map[string]bool{}
	for _, name := range tools.Names {
		if namedVisible(name, settings) {
			baseline[name] = true
		}
	}
	for _, name := range scope.Own {
		baseline[name] = true
	}
	if settings.AlwaysAllowPresetTools {
		for _, name := range scope.Preset {
			baseline[name] = true
		}
	}
	return baseline
}
