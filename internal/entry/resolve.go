package entry

import (
	"slices"
	"strings"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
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
func findTool(view *visibility.View, name string) (*catalog.Tool, *visibility.Refusal) {
	if tool := view.Catalog.Get(name); tool != nil {
		return tool, nil
	}
	if slices.Contains(view.Dropped(), name) {
		return nil, gone(view, name)
	}
	var matches []*catalog.Tool
	for _, tool := range view.Catalog.Tools {
		if strings.HasSuffix(tool.Name, name) && names.Short(tool.Name) == name {
			matches = append(matches, tool)
		}
	}
	if len(matches) == 1 {
		return matches[0], nil
	}
	return nil, unknownTool(view, name)
}

func unknownTool(view *visibility.View, name string) *visibility.Refusal {
	refused := view.Refuse(events.ToolUnavailable, text.UnknownTool, echo(name))
	nearest := names.Nearest(name, view.Catalog.Names, suggestions)
	if len(nearest) == 0 {
		return refused.And(view.Say(text.Example, names.ToolSearch+` {"query":`+echo(name)+`}`))
	}
	refused = refused.And(view.Say(text.NearestTools, strings.Join(nearest, ", ")))
	if view.Hidden(nearest[0]) {
		refused = refused.And(view.Say(text.Example, visibility.LoadCall(nearest[0])))
	}
	return refused
}

// findCategory returns nil for an absent name.
func findCategory(view *visibility.View, name string) (*catalog.Category, *visibility.Refusal) {
	if name == "" {
		return nil, nil
	}
	if category := view.Catalog.FindCategory(name); category != nil {
		return category, nil
	}
	var ids []string
	for _, category := range view.Catalog.Categories() {
		ids = append(ids, category.ID)
	}
	if nearest := names.Nearest(name, ids, suggestions); len(nearest) > 0 {
		ids = nearest
	}
	return nil, view.Refuse(events.CategoryUnavailable, text.UnknownCategory, echo(name), listWithin(ids, namedCategoriesBytes))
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
