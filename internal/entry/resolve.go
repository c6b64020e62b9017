package entry

import (
	"slices"
	"strings"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/refusal"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

const (
	suggestions = 3
	// namedCategoriesBytes bounds a list of categories inside a message.
	namedCategoriesBytes = 1200
)

// findTool resolves a full name, or the part after the server where only one tool has it,
// since that is how the overview lists tools.
func (c *call) findTool(name string) (*catalog.Tool, *refusal.Refusal) {
	if tool := c.Catalog.Get(name); tool != nil {
		return tool, nil
	}
	if slices.Contains(c.Dropped(), name) {
		return nil, c.Gone(name)
	}
	var matches []*catalog.Tool
	for _, tool := range c.Catalog.Tools {
		if strings.HasSuffix(tool.Name, name) && names.Short(tool.Name) == name {
			matches = append(matches, tool)
		}
	}
	if len(matches) == 1 {
		return matches[0], nil
	}
	return nil, c.unknownTool(name)
}

func (c *call) unknownTool(name string) *refusal.Refusal {
	reason := text.UnknownTool.In(c.locale, echo(name)) + " "
	if nearest := names.Nearest(name, c.Catalog.Names, suggestions); len(nearest) > 0 {
		reason += text.NearestTools.In(c.locale, strings.Join(nearest, ", "))
		if c.tool != names.ToolCall || c.Hidden(nearest[0]) {
			reason += " " + text.Example.In(c.locale, visibility.LoadCall(nearest[0]))
		}
	} else {
		reason += text.Example.In(c.locale, names.ToolSearch+` {"query":`+echo(name)+`}`)
	}
	return refusal.New(refusal.ToolUnavailable, reason)
}

// findCategory returns nil for an absent name.
func (c *call) findCategory(name string) (*catalog.Category, *refusal.Refusal) {
	if name == "" {
		return nil, nil
	}
	if category := c.Catalog.FindCategory(name); category != nil {
		return category, nil
	}
	var ids []string
	for _, category := range c.Catalog.Categories() {
		ids = append(ids, category.ID)
	}
	if nearest := names.Nearest(name, ids, suggestions); len(nearest) > 0 {
		ids = nearest
	}
	return nil, refusal.New(refusal.CategoryUnavailable, text.UnknownCategory.In(c.locale, echo(name), listWithin(ids, namedCategoriesBytes)))
}

// listWithin joins as many whole items as fit.
func listWithin(items []string, room int) string {
	size := 0
	for i, item := range items {
		if size += len(item) + len(", "); size > room {
			return strings.Join(append(items[:i:i], "…"), ", ")
		}
	}
	return strings.Join(items, ", ")
}
