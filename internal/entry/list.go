package entry

import (
	"cmp"
	"slices"
	"strings"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/refusal"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

const (
	namesPerPage = 20
	maxPage      = 100
	listedWords  = 4

	viewCategories = "categories"
	viewAvailable  = "available"
	viewLoaded     = "loaded"
	viewState      = "state"
)

// Category is one line of the categories view.
type Category struct {
	ID     string `json:"id"`
	Title  string `json:"title,omitempty"`
	Hidden int    `json:"hidden"`
}

// cursor says what was listed and the last key shown, so it survives changes elsewhere in the catalog.
type cursor struct{ view, category, after string }

func (p cursor) String() string { return p.view + "|" + p.category + "|" + p.after }

func parseCursor(s string) (cursor, bool) {
	view, rest, _ := strings.Cut(s, "|")
	at := strings.LastIndex(rest, "|")
	if at < 0 || !slices.Contains([]string{viewCategories, viewAvailable, viewLoaded}, view) {
		return cursor{}, false
	}
	return cursor{view, rest[:at], rest[at+1:]}, true
}

// row is one item of a paged view.
type row struct {
	key, line string
	add       func(*Findings)
}

func (c *call) list() Answer {
	view, categoryName, rawCursor := strings.ToLower(c.word("view")), c.word("category"), c.word("cursor")
	from, validCursor := parseCursor(rawCursor)
	if view = cmp.Or(view, from.view); view == "" {
		view = viewCategories
		if categoryName != "" {
			view = viewAvailable
		}
	}
	pageSize := namesPerPage
	if view == viewCategories {
		pageSize = maxPage
	}
	limit := c.count("limit", pageSize, tighter(maxPage, c.Settings.Budgets.MaxListLimit))
	if !slices.Contains([]string{viewCategories, viewAvailable, viewLoaded, viewState}, view) {
		c.reject("view", text.WantView)
	}
	if c.wrong != nil {
		return c.invalid(c.wrong(c.locale))
	}
	category, refused := c.findCategory(cmp.Or(categoryName, from.category))
	page := cursor{view: view, after: from.after}
	if category != nil {
		page.category = category.ID
	}
	switch {
	case refused != nil && categoryName != "":
		return Answer{Refusal: refused}
	case rawCursor != "" && (!validCursor || page != from || !c.anchors(from)):
		return refuse(refusal.CursorUnavailable, text.BadCursor.In(c.locale, listCall(page)))
	case view == viewState:
		return c.state()
	case view == viewCategories:
		return c.page(page, c.categoryRows(category), limit)
	}
	return c.page(page, c.toolRows(view, category), limit)
}

func (c *call) anchors(from cursor) bool {
	if from.view == viewCategories {
		return c.Catalog.FindCategory(from.after) != nil
	}
	return c.Catalog.Get(from.after) != nil
}

func listCall(page cursor) string {
	arguments := map[string]string{"view": page.view}
	if page.category != "" {
		arguments["category"] = page.category
	}
	return names.ToolList + " " + text.JSON(arguments)
}

func (c *call) categoryRows(only *catalog.Category) []row {
	var rows []row
	for _, category := range visibility.HiddenCategories(c.Catalog, c.Hidden) {
		if only == nil || category.Category == only {
			rows = append(rows, row{category.ID, category.Line(c.Catalog.Subjects(category.Category, listedWords)), func(f *Findings) {
				f.Categories = append(f.Categories, Category{category.ID, category.Title, len(category.Hidden)})
			}})
		}
	}
	return rows
}

func (c *call) toolRows(view string, category *catalog.Category) []row {
	tools := c.Catalog.Tools
	if category != nil {
		tools = category.Tools
	}
	var rows []row
	for _, tool := range tools {
		status := Candidate
		if _, loaded := c.Loaded[tool.Name]; loaded {
			status = AlreadyLoaded
		}
		if (view == viewLoaded && status == AlreadyLoaded) || (view == viewAvailable && c.Hidden(tool.Name)) {
			rows = append(rows, row{tool.Name, tool.Name, func(f *Findings) { f.Tools = append(f.Tools, Card{Name: tool.Name, Status: status}) }})
		}
	}
	return rows
}

// page shows as many rows after the cursor as the limit and the room allow.
func (c *call) page(at cursor, rows []row, limit int) Answer {
	heading := map[string]text.Phrase{
		viewCategories: text.ListedCategories, viewAvailable: text.ListedAvailable, viewLoaded: text.ListedLoaded,
	}[at.view].In(c.locale, len(rows))
	if at.after != "" {
		rows = slices.DeleteFunc(rows, func(r row) bool { return r.key <= at.after })
	}
	room := tighter(MaxResultBytes, c.Settings.Budgets.MaxListResultBytes)
	findings := Findings{View: at.view, Hidden: c.HiddenCount()}
	for shown := min(limit, len(rows)); ; shown-- {
		lines := []string{heading}
		for _, r := range rows[:shown] {
			lines = append(lines, r.line)
		}
		if shown < len(rows) {
			findings.Cursor = cursor{at.view, at.category, rows[shown-1].key}.String()
			lines = append(lines, text.NextPage.In(c.locale, len(rows)-shown, text.JSON(findings.Cursor)))
		}
		body := strings.Join(lines, "\n")
		if len(body) <= room {
			for _, r := range rows[:shown] {
				r.add(&findings)
			}
			return answer(body, findings)
		}
		if shown <= 1 {
			return Answer{Refusal: c.exceeded("maxListResultBytes", room, len(body), text.SearchInstead)}
		}
	}
}
