package catalog

import (
	"maps"
	"slices"
	"strings"

	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/names"
)

// Category is an MCP server, a built-in group, or one that the user defined.
type Category struct {
	ID string
	// Title and Summary are the user's own words, or empty.
	Title, Summary string
	// Tools are sorted by name.
	Tools []*Tool
}

type grouping struct {
	sorted []*Category
	ofTool []*Category
}

// Categories returns the categories that have tools, sorted by id.
func (c *Catalog) Categories() []*Category { return c.grouping().sorted }

// CategoryOf returns the category of Tools[i].
func (c *Catalog) CategoryOf(i int) *Category { return c.grouping().ofTool[i] }

// FindCategory returns the category that a model means by name, or nil. A name that nearly matches
// counts as long as only one category fits it.
func (c *Catalog) FindCategory(name string) *Category {
	const shortestStart, shortestSlip = 3, 5
	server := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSuffix(name, "*"), names.MCPPrefix), "__")
	words := categoryWords(server)
	folded := strings.Join(words, "")
	foldedID := func(category *Category) string { return strings.Join(categoryWords(category.ID), "") }
	for _, fits := range []func(*Category) bool{
		func(category *Category) bool { return category.ID == name },
		func(category *Category) bool { return category.ID == server },
		func(category *Category) bool {
			return strings.EqualFold(category.ID, server) || name != "" && strings.EqualFold(category.Title, name)
		},
		func(category *Category) bool { return folded != "" && foldedID(category) == folded },
		func(category *Category) bool {
			return len(folded) >= shortestStart && (strings.HasPrefix(foldedID(category), folded) || slices.Contains(categoryWords(category.ID), folded))
		},
		func(category *Category) bool {
			return len(folded) >= shortestSlip && names.WithinSlips(folded, foldedID(category), 1)
		},
		// A server may hold several products, as atlassian holds jira_search and confluence_search.
		func(category *Category) bool {
			return len(folded) >= shortestStart && bm25.EffectOf(folded) == bm25.Unstated && slices.ContainsFunc(category.Tools, func(tool *Tool) bool {
				server, short := names.Split(tool.Name)
				return server != "" && strings.HasPrefix(short, folded+"_")
			})
		},
	} {
		switch fitting := slices.DeleteFunc(slices.Clone(c.Categories()), func(category *Category) bool { return !fits(category) }); {
		case len(fitting) == 1:
			return fitting[0]
		case len(fitting) > 1:
			return nil
		}
	}
	return nil
}

// categoryWords leaves out the words that people add to a server's name or drop from it.
func categoryWords(name string) []string {
	return slices.DeleteFunc(names.Words(strings.ToLower(name)), func(word string) bool {
		return word == "mcp" || word == "server" || word == "tools"
	})
}

func (c *Catalog) group() grouping {
	custom := c.settings.CategoryConfig
	customIDs := slices.Sorted(maps.Keys(custom))
	byID := map[string]*Category{}
	ofTool := make([]*Category, len(c.Tools))
	for i, tool := range c.Tools {
		var id string
		if at := slices.IndexFunc(customIDs, func(id string) bool { return custom[id].Tools.Match(tool.Name) }); at >= 0 {
			id = customIDs[at]
		} else {
			id = tool.defaultCategory()
		}
		if byID[id] == nil {
			byID[id] = &Category{ID: id, Title: custom[id].Title, Summary: custom[id].CapabilitySummary}
		}
		ofTool[i] = byID[id]
		ofTool[i].Tools = append(ofTool[i].Tools, tool)
	}
	sorted := slices.SortedFunc(maps.Values(byID), func(a, b *Category) int { return strings.Compare(a.ID, b.ID) })
	return grouping{sorted, ofTool}
}
