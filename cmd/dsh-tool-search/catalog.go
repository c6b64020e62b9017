package main

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/choice"
	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/userfile/toolfile"
)

// maxQueryBytes is far above the model's maxQueryChars, since test sets use whole requests as queries.
const maxQueryBytes = 16 << 10

var errLongQuery = fmt.Errorf("the query is longer than the limit of %d bytes", maxQueryBytes)

func catalogFlag(flags *pflag.FlagSet) *string {
	return flags.String("catalog", "", "the tools: a JSON `FILE` with a list of {name, description, parameters},\nan MCP tools/list reply, or an OpenAI- or Anthropic-style tools list")
}

func defaultSettings() config.Config {
	settings, _ := config.Parse(nil) // the defaults have no faults
	return settings
}

// loadCatalog builds the same catalog that the sidecar would for these tools.
func loadCatalog(path string) (*catalog.Catalog, error) {
	if path == "" {
		return nil, usagef("--catalog FILE is required")
	}
	definitions, err := toolfile.ReadCatalog(path)
	if err != nil {
		return nil, err
	}
	tools := make([]*catalog.Tool, len(definitions))
	for i, definition := range definitions {
		if tools[i] = catalog.NewTool(definition); tools[i].Unusable {
			warnf("%.100s is past the limits of a definition; a model could find it by name, but not load it", definition.Name)
		}
	}
	return catalog.New(tools, defaultSettings()), nil
}

func rank(tools *catalog.Catalog, query string, options choice.Request) (choice.Result, error) {
	if len(query) > maxQueryBytes {
		return choice.Result{}, errLongQuery
	}
	options.Queries = []string{strings.TrimSpace(query)}
	return choice.Choose(tools, options), nil
}
