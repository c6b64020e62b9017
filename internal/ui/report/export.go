package report

import (
	"encoding/json"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/visibility"
)

// Export is an agent's catalog with all else that the command line needs to answer as its session would.
type Export struct {
	Type     string        `json:"type"`
	Version  int           `json:"version"`
	Settings config.Config `json:"settings"`
	// Own and Preset name the tools of the agent itself and of its preset.
	Own    []string `json:"own,omitempty"`
	Preset []string `json:"preset,omitempty"`
	// Instructions are those of the hidden MCP servers, by server.
	Instructions map[string]string    `json:"instructions,omitempty"`
	Tools        []catalog.Definition `json:"tools"`
}

// ExportOf returns an agent's catalog.
func ExportOf(view *visibility.View) Export {
	export := Export{
		catalog.ExportType, catalog.ExportVersion,
		view.Settings.Config, view.Scope.Own, view.Scope.Preset, view.Instructions(), []catalog.Definition{},
	}
	for _, tool := range view.Catalog.Tools {
		definition := tool.Definition
		if tool.Unusable {
			definition.Parameters = json.RawMessage("{}")
		}
		export.Tools = append(export.Tools, definition)
	}
	return export
}
