package walk_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"dsh-tool-search/test/harness"
)

// Each server has every verb, for its own subject. No prompt of the walk holds any of these words.
var (
	subjects = map[string]string{
		"mail": "letter", "calendar": "meeting", "bank": "payment", "shop": "basket",
		"music": "playlist", "travel": "flight", "garden": "seedling", "clinic": "patient",
	}
	verbs = []string{"create", "find", "rename", "archive", "export", "share"}

	toolNames = allToolNames()
)

const (
	unknownTool = "mcp__nowhere__polish_teapot"
	// stuckTool is always visible, and runs until its turn is cancelled.
	stuckTool = "stuck"
)

func allToolNames() []string {
	var names []string
	for server, subject := range subjects {
		for _, verb := range verbs {
			names = append(names, "mcp__"+server+"__"+verb+"_"+subject)
		}
	}
	slices.Sort(names)
	return names
}

// shortName is the part after the server, which no two tools share.
func shortName(name string) string { return name[strings.LastIndex(name, "__")+2:] }

func plainWords(name string) string { return strings.ReplaceAll(shortName(name), "_", " ") }

// A catalog holds the tools that the host has now, each with the edition of its wording.
type catalog map[string]int

// newCatalog leaves some tools out, to be added later.
func newCatalog() catalog {
	c := catalog{}
	for i, name := range toolNames {
		if i%8 != 0 {
			c[name] = 0
		}
	}
	return c
}

func (c catalog) has(name string) bool {
	_, found := c[name]
	return found
}

// tool takes about 700 bytes, so that the catalog is well worth hiding.
func (c catalog) tool(name string) harness.Tool {
	return harness.Tool{
		Name:            name,
		Description:     fmt.Sprintf("Use this to %s. Edition %d.%s", plainWords(name), c[name], strings.Repeat(" It takes a moment.", 28)),
		Parameters:      json.RawMessage(`{"type":"object","properties":{"text":{"type":"string"}}}`),
		ConcurrencySafe: !strings.Contains(name, "create"),
	}
}

func (c catalog) tools() []harness.Tool {
	tools := []harness.Tool{{Name: stuckTool, Description: "Never ends.", Hang: true}}
	for _, name := range slices.Sorted(maps.Keys(c)) {
		tools = append(tools, c.tool(name))
	}
	return tools
}

// instructions are prompt sections that leave the prompt while their server's tools are hidden.
func instructions() []harness.Section {
	return []harness.Section{
		{Name: "mcp:mail", Text: "Sign whatever you send."},
		{Name: "mcp:bank", Text: "Amounts are in cents."},
	}
}
