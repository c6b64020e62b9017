package choice

import (
	"slices"
	"strings"
	"testing"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/config"
)

func TestOnlyWhatFitsIsWanted(t *testing.T) {
	var tools []*catalog.Tool
	for _, line := range []string{
		"create_event: Create a calendar event.", "delete_event: Delete a calendar event.", "forecast: Get the weather for a city.",
	} {
		name, description, _ := strings.Cut(line, ": ")
		tools = append(tools, catalog.NewTool(catalog.Definition{Name: name, Description: description}))
	}
	for query, want := range map[string][]string{
		"delete a calendar event": {"delete_event"}, "forecast": {"forecast"}, "knit a woollen scarf": nil, "?!": nil,
	} {
		var wanted []string
		for _, pick := range Choose(catalog.New(tools, config.Config{}), Request{Queries: []string{query}}).Picks {
			if pick.Wanted {
				wanted = append(wanted, pick.Tool.Name)
			}
		}
		if !slices.Equal(wanted, want) {
			t.Errorf("%q wants %q, not %q", query, wanted, want)
		}
	}
}
