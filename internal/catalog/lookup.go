package catalog

import (
	"maps"
	"slices"
	"strings"

	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/names"
)

// Spelt returns the tools that a model may mean by a name: the one with that full name, or else those
// whose name it is without "mcp__" or without the server, as the overview lists them.
func (c *Catalog) Spelt(name string) []*Tool {
	if tool := c.Get(name); tool != nil {
		return []*Tool{tool}
	}
	for _, separator := range []string{"__", ".", "/", ":"} {
		server, short, qualified := strings.Cut(name, separator)
		if tool := c.Get(names.ServerPrefix(server) + short); qualified && tool != nil {
			return []*Tool{tool}
		}
	}
	return c.byShortName()[name]
}

// NamesOf returns the names of some tools.
func NamesOf(tools []*Tool) []string {
	all := make([]string, len(tools))
	for i, tool := range tools {
		all[i] = tool.Name
	}
	return all
}

func (c *Catalog) indexShortNames() map[string][]*Tool {
	index := make(map[string][]*Tool, len(c.Tools))
	for _, tool := range c.Tools {
		if server, short := names.Split(tool.Name); server != "" {
			index[short] = append(index[short], tool)
		}
	}
	return index
}

// ServerSpelt returns the MCP server that a word names in any case, or "".
func (c *Catalog) ServerSpelt(word string) string { return c.servers()[strings.ToLower(word)] }

// ServersWithout returns the MCP servers that have none of the counted tools, sorted.
func (c *Catalog) ServersWithout(counts map[string]int) []string {
	unused := maps.Clone(c.servers())
	for name := range counts {
		delete(unused, strings.ToLower(names.Server(name)))
	}
	return slices.Sorted(maps.Values(unused))
}

// indexServers returns the servers by their name in lower case.
func (c *Catalog) indexServers() map[string]string {
	index := map[string]string{}
	for _, name := range c.Names {
		if server := names.Server(name); server != "" {
			index[strings.ToLower(server)] = server
		}
	}
	return index
}

// Unmatched returns the names and patterns of a setting that match no tool. DSH's own tools are
// left out: which of them exist depends on the platform and the agent.
func (c *Catalog) Unmatched(configured names.Patterns) []string {
	unmatched := []string{}
	for _, pattern := range configured {
		start, _, _ := strings.Cut(pattern, "*")
		matches := slices.ContainsFunc(c.WithPrefix(start), names.Patterns{pattern}.Match)
		if !matches && !slices.Contains(config.CoreTools, pattern) && !names.IsEntry(pattern) {
			unmatched = append(unmatched, pattern)
		}
	}
	return unmatched
}
