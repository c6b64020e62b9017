package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/choice"
	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/userfile/textfile"
	"dsh-tool-search/internal/userfile/toolfile"
)

// maxQueryBytes is far above the model's maxQueryChars, since test sets use whole requests as queries.
const maxQueryBytes = 16 << 10

var errLongQuery = fmt.Errorf("the query is longer than the limit of %d bytes", maxQueryBytes)

func catalogFlag(flags *pflag.FlagSet) *[]string {
	paths := flags.StringArray("catalog", nil, "the tools: a JSON or JSON Lines `FILE` of {name, description, parameters},\nservers with their tools, an MCP tools/list reply, or an OpenAI- or\nAnthropic-style tools list; repeat it to join several files")
	flags.Lookup("catalog").DefValue = "" // The help would show [] as a default.
	return paths
}

func defaultSettings() config.Config {
	settings, _ := config.Parse(nil) // the defaults have no faults
	return settings
}

// loadCatalog builds the same catalog that the sidecar would for these tools.
func loadCatalog(paths []string) (*catalog.Catalog, error) {
	if len(paths) == 0 || slices.Contains(paths, "") {
		return nil, usagef("--catalog FILE is required")
	}
	if at := slices.Index(paths, textfile.Stdin); at >= 0 && slices.Contains(paths[at+1:], textfile.Stdin) {
		return nil, usagef("stdin can hold only one catalog")
	}
	definitions, err := toolfile.ReadCatalog(paths...)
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
	if !utf8.ValidString(query) {
		return choice.Result{}, errors.New("the query is not UTF-8 text")
	}
	options.Queries = []string{strings.TrimSpace(query)}
	return choice.Choose(tools, options), nil
}
