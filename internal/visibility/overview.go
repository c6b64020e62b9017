package visibility

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
)

const (
	// maxOverviewBytes bounds the overview for any catalog.
	maxOverviewBytes = 4000
	// Detail beyond the bare categories is only worth this much, since every request pays for it.
	detailedOverviewBytes = 3200
	mostTellingWords      = 3
	categoryLabelBytes    = 240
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

// overview describes what is outside the baseline, in as much detail as fits.
// It ignores loads, so that it is sent again only when the catalog changes.
func overview(tools *catalog.Catalog, baseline map[string]bool, locale text.Locale) string {
	categories := HiddenCategories(tools, func(name string) bool { return !baseline[name] })
	total := 0
	for _, category := range categories {
		total += len(category.Hidden)
	}
	if total == 0 {
		return ""
	}
	heading := text.Overview.In(locale, total)
	if full, fits := describe(heading, categories, detailedOverviewBytes, HiddenCategory.ShortNames); fits {
		return full
	}
	for count := mostTellingWords; count >= 0; count-- {
		room := detailedOverviewBytes
		if count <= 1 {
			room = maxOverviewBytes
		}
		words := func(c HiddenCategory) []string { return tools.Subjects(c.Category, count) }
		if brief, fits := describe(heading, categories, room, words); fits {
			return brief
		}
	}
	return largestCategories(heading, categories, locale)
}

// ShortNames returns the hidden tools' names without their server.
func (c HiddenCategory) ShortNames() []string {
	short := make([]string, len(c.Hidden))
	for i, name := range c.Hidden {
		short[i] = names.Short(name)
	}
	return short
}

func describe(heading string, categories []HiddenCategory, room int, details func(HiddenCategory) []string) (string, bool) {
	var out strings.Builder
	out.WriteString(heading)
	for _, category := range categories {
		out.WriteString("\n" + category.Line(details(category)))
		if out.Len() > room {
			return "", false
		}
	}
	return out.String(), true
}

func largestCategories(heading string, categories []HiddenCategory, locale text.Locale) string {
	SortLargestFirst(categories)
	room := maxOverviewBytes - len(text.OverviewRest.In(locale, len(categories))) - 1
	var out strings.Builder
	out.WriteString(heading)
	for len(categories) > 0 {
		line := "\n" + categories[0].Line(nil)
		if out.Len()+len(line) > room {
			break
		}
		out.WriteString(line)
		categories = categories[1:]
	}
	return out.String() + "\n" + text.OverviewRest.In(locale, len(categories))
}
