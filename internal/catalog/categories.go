package catalog

import (
	"maps"
	"slices"
	"strings"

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

// FindCategory returns the category that a model means by name, or nil.
func (c *Catalog) FindCategory(name string) *Category {
	server := strings.TrimSuffix(strings.TrimPrefix(name, names.MCPPrefix), "__")
	var alike *Category
	for _, category := range c.Categories() {
		if category.ID == name {
			return category
		}
		if alike == nil && (strings.EqualFold(category.ID, server) || strings.EqualFold(category.Title, name)) {
			alike = category
		}
	}
	return alike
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
