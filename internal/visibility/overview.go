package visibility

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
)

const (
	// maxOverviewBytes bounds the overview for any catalog.
	maxOverviewBytes   = 8000
	categoryLabelBytes = 240
)

// HiddenCategory is a category with the tools that are hidden in it.
type HiddenCategory struct {
	*catalog.Category
	Hidden []string
}

// HiddenCategories returns the categories that hold a hidden tool.
func HiddenCategories(tools *catalog.Catalog, hidden func(name string) bool) []HiddenCategory {
	var categories []HiddenCategory
	for _, category := range tools.Categories() {
		var names []string
		for _, tool := range category.Tools {
			if hidden(tool.Name) {
				names = append(names, tool.Name)
			}
		}
		if len(names) > 0 {
			categories = append(categories, HiddenCategory{category, names})
		}
	}
	return categories
}

// SortLargestFirst orders categories by how many tools they hide.
func SortLargestFirst(categories []HiddenCategory) {
	slices.SortStableFunc(categories, func(a, b HiddenCategory) int { return cmp.Compare(len(b.Hidden), len(a.Hidden)) })
}

// Line names the category and its count, then the user's summary or else the details.
func (c HiddenCategory) Line(details []string) string {
	line := c.ID
	if c.Title != "" {
		line += " " + text.JSON(c.Title)
	}
	line = fmt.Sprintf("%s (%d)", text.Clip(text.OneLine(line), categoryLabelBytes), len(c.Hidden))
	about := strings.Join(details, " ")
	if c.Summary != "" {
		about = strings.TrimSpace(text.Clip(c.Summary, categoryLabelBytes) + " " + about)
	}
	if about == "" {
		return line
	}
	return line + ": " + text.OneLine(about)
}

// overviewParts returns a digest of each category's tools outside the baseline.
// It ignores loads, so that a category is described again only when the catalog changes.
func overviewParts(tools *catalog.Catalog, baseline map[string]bool) map[string]string {
	parts := map[string]string{}
	for _, category := range HiddenCategories(tools, func(name string) bool { return !baseline[name] }) {
		parts[category.ID] = text.Digest(category.Line(category.Hidden))
	}
	return parts
}

// unreadOverview returns the parts of the overview that the model can read nowhere, and their text.
func (v *View) unreadOverview() (parts []string, body string) {
	unread := map[string]bool{}
	for id, part := range v.baseline.overview() {
		if v.Log.Overview[part] == 0 {
			unread[id], parts = true, append(parts, part)
		}
	}
	// The heading tells the model what to call, so it is a new part if that name changes.
	headingPart := v.searchName
	if len(parts) == 0 && (len(v.baseline.overview()) == 0 || v.Log.Overview[headingPart] != 0) {
		return nil, ""
	}
	slices.Sort(parts)
	categories := HiddenCategories(v.Catalog, func(name string) bool { return !v.InBaseline(name) })
	anyHidden := len(categories) > 0
	categories = slices.DeleteFunc(categories, func(c HiddenCategory) bool { return !unread[c.ID] })
	if !anyHidden || (len(categories) == 0 && v.Log.Overview[headingPart] != 0) {
		return nil, ""
	}
	heading := v.Say(text.OverviewUpdate)
	if v.Log.Overview[headingPart] == 0 {
		heading, parts = v.Say(text.Overview, len(v.Catalog.Tools)-len(v.Visible())), append(parts, headingPart)
	}
	return parts, v.describe(heading, categories)
}

// ShortNames returns the hidden tools' names without their server.
func (c HiddenCategory) ShortNames() []string {
	short := make([]string, len(c.Hidden))
	for i, name := range c.Hidden {
		short[i] = text.Name(names.Short(name))
	}
	return short
}

// describe gives each category the fullest line that there is room for: its tools' names, or else what it is for, or else its size.
func (v *View) describe(heading string, categories []HiddenCategory) string {
	SortLargestFirst(categories)
	room := maxOverviewBytes - len(framed(heading)) - len("\n"+v.Say(text.OverviewRest, len(categories)))
	lines := map[string]string{}
	improve := func(category HiddenCategory, line string) bool {
		line = "\n" + line
		growth := len(line) - len(lines[category.ID])
		if growth <= room {
			lines[category.ID], room = line, room-growth
			return true
		}
		return false
	}
	rest := ""
	for i, category := range categories {
		if !improve(category, category.Line(nil)) {
			rest, categories = "\n"+v.Say(text.OverviewRest, len(categories)-i), categories[:i]
			break
		}
	}
	named := map[string]string{}
	for _, category := range categories {
		named[category.ID] = category.Line(category.ShortNames())
		purpose := category.Line([]string{v.Purpose(category)})
		if len(named[category.ID]) <= len(purpose) {
			purpose = named[category.ID]
		}
		improve(category, purpose)
	}
	// Those that need the least room go first, so that as many as possible show their names.
	growth := func(c HiddenCategory) int { return len(named[c.ID]) - len(lines[c.ID]) }
	for _, category := range slices.SortedStableFunc(slices.Values(categories), func(a, b HiddenCategory) int { return growth(a) - growth(b) }) {
		improve(category, named[category.ID])
	}
	for _, id := range slices.Sorted(maps.Keys(lines)) {
		heading += lines[id]
	}
	return heading + rest
}

// Purpose says what a category is for, unless the user has. The brackets tell it from a list of names.
func (v *View) Purpose(category HiddenCategory) string {
	if category.Summary != "" {
		return ""
	}
	return "[" + v.Catalog.Purpose(category.Category) + "]"
}
