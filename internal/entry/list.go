package entry

import (
	"cmp"
	"slices"
	"strings"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

const (
	maxPage         = 100
	summarisedTools = 50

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
type cursor struct{ kind, category, after string }

func (p cursor) String() string { return p.kind + "|" + p.category + "|" + p.after }

func parseCursor(s string) (cursor, bool) {
	kind, rest, _ := strings.Cut(s, "|")
	at := strings.LastIndex(rest, "|")
	if at < 0 || !slices.Contains([]string{viewCategories, viewAvailable, viewLoaded}, kind) {
		return cursor{}, false
	}
	return cursor{kind, rest[:at], rest[at+1:]}, true
}

// row is one item of a paged view.
type row struct {
	key, line string
	add       func(*Findings)
}

func list(view *visibility.View, args *arguments) Answer {
	kind, categoryName, rawCursor := strings.ToLower(args.word("view")), args.word("category", "server"), args.word("cursor")
	from, validCursor := parseCursor(rawCursor)
	if kind = cmp.Or(kind, from.kind); kind == "" {
		kind = viewCategories
		if categoryName != "" {
			kind = viewAvailable
		}
	}
	limit := tighter(maxPage, tighter(args.count("limit", "max_results"), view.Settings.Budgets.MaxListLimit))
	if !slices.Contains([]string{viewCategories, viewAvailable, viewLoaded, viewState}, kind) {
		args.reject("view", text.WantView)
	}
	if args.wrong != nil {
		return *args.wrong
	}
	var category *catalog.Category
	if name := cmp.Or(categoryName, from.category); name != "" {
		category = view.Catalog.FindCategory(name)
	}
	page := cursor{kind: kind, after: from.after}
	if category != nil {
		page.category = category.ID
	}
	switch {
	case category == nil && categoryName != "":
		return Answer{Refusal: unknownCategory(view, categoryName)}
	case rawCursor != "" && (!validCursor || page != from || !anchors(view, from)):
		return Answer{Refusal: view.Refuse(events.CursorUnavailable, text.BadCursor, listCall(page))}
	case kind == viewState:
		return showState(view)
	case kind == viewCategories:
		return showPage(view, page, categoryRows(view, category), limit)
	}
	return showPage(view, page, toolRows(view, kind, category), limit)
}

func anchors(view *visibility.View, from cursor) bool {
	if from.kind == viewCategories {
		return view.Catalog.FindCategory(from.after) != nil
	}
	return view.Catalog.Get(from.after) != nil
}

func listCall(page cursor) string {
	arguments := map[string]string{"view": page.kind}
	if page.category != "" {
		arguments["category"] = page.category
	}
	return names.ToolList + " " + text.JSON(arguments)
}

func categoryRows(view *visibility.View, only *catalog.Category) []row {
	var rows []row
	for _, category := range visibility.HiddenCategories(view.Catalog, view.Hidden) {
		if only == nil || category.Category == only {
			rows = append(rows, row{category.ID, category.Line([]string{view.Purpose(category)}), func(f *Findings) {
				f.Categories = append(f.Categories, Category{category.ID, category.Title, len(category.Hidden)})
			}})
		}
	}
	return rows
}

func toolRows(view *visibility.View, kind string, category *catalog.Category) []row {
	tools := view.Catalog.Tools
	if category != nil {
		tools = category.Tools
	}
	var rows []row
	for _, tool := range tools {
		status := Candidate
		if view.IsLoaded(tool.Name) {
			status = AlreadyLoaded
		}
		if (kind == viewLoaded && status == AlreadyLoaded) || (kind == viewAvailable && view.Hidden(tool.Name)) {
			line := text.Name(tool.Name)
			// Summaries spare the model a guess, where they don't cost it another page.
			if len(tools) <= summarisedTools {
				line = strings.TrimSpace(line + " " + tool.Summary())
			}
			rows = append(rows, row{tool.Name, line, func(f *Findings) { f.Tools = append(f.Tools, Card{Name: tool.Name, Status: status}) }})
		}
	}
	return rows
}

// page shows as many rows after the cursor as the limit and the room allow.
func showPage(view *visibility.View, at cursor, rows []row, limit int) Answer {
	heading := map[string]text.Phrase{
		viewCategories: text.ListedCategories, viewAvailable: text.ListedAvailable, viewLoaded: text.ListedLoaded,
	}[at.kind].In(view.Settings.Language, len(rows))
	if at.after != "" {
		rows = slices.DeleteFunc(rows, func(r row) bool { return r.key <= at.after })
	}
	room := tighter(MaxResultBytes, view.Settings.Budgets.MaxListResultBytes)
	findings := Findings{View: at.kind, Hidden: view.HiddenCount()}
	for shown := min(limit, len(rows)); ; shown-- {
		lines := []string{heading}
		for _, r := range rows[:shown] {
			lines = append(lines, r.line)
		}
		if shown < len(rows) {
			findings.More = len(rows) - shown
			findings.Cursor = cursor{at.kind, at.category, rows[shown-1].key}.String()
			lines = append(lines, view.Say(text.NextPage, len(rows)-shown, text.JSON(findings.Cursor)))
		}
		body := strings.Join(lines, "\n")
		if len(body) <= room {
			for _, r := range rows[:shown] {
				r.add(&findings)
			}
			return answer(body, findings)
		}
		if shown <= 1 {
			return Answer{Refusal: view.Exceeded("maxListResultBytes", room, len(body), text.SearchInstead)}
		}
	}
}
