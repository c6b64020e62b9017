package step_test

import (
	"slices"
	"testing"

	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
)

func TestListViews(t *testing.T) {
	s := office(t, `{"budgets":{"maxActiveTools":7}}`)
	s.load(forecast)
	for _, empty := range []string{`{}`, `null`, `""`, `{"view":"","cursor":null}`} {
		got := s.text(names.ToolList, empty)
		wantText(t, got, "hidden tools (2)", "calendar (2)", "mail (2)")
		wantNoText(t, got, "weather", "shell")
	}
	wantText(t, s.text(names.ToolList, `{"category":"mail"}`), "loads (2)", readMail+" Read the newest messages of the inbox.\n"+sendMail)
	wantNoText(t, s.text(names.ToolList, `{"view":"available"}`), forecast, "bash")
	wantText(t, s.text(names.ToolList, `{"view":"loaded"}`), "Loaded tools (1):\n"+forecast)
	wantText(t, s.text(names.ToolList, `{"view":"state"}`), "selected (1): "+forecast, "advertised (0)", `{"maxActiveTools":7}`)
	s.step()
	wantText(t, s.text(names.ToolList, `{"view":"state"}`), "advertised (1): "+forecast)
	s.wantLoaded(forecast)
	wantText(t, s.refused(events.InvalidArgs, names.ToolList, `{"view":"all"}`), "categories, available, loaded or state")
	s.refused(events.CategoryUnavailable, names.ToolList, `{"category":"nothing"}`)
}

func TestCursorsWalkEveryNameOnceThroughOtherChanges(t *testing.T) {
	s := newSession(t, "", manyTools(1, 205))
	want := slices.Clone(s.facts.Catalog.Names)
	var got []string
	var sizes []int
	for arguments := `{"category":"server0000"}`; arguments != ""; {
		page := s.call(names.ToolList, arguments).Value
		for _, card := range page.Tools {
			got = append(got, card.Name)
		}
		sizes = append(sizes, len(page.Tools))
		s.put(define("mcp__another__tool"+page.Tools[0].Name, "Unrelated."))
		s.load(got[len(got)-1])
		s = s.replayed()
		if arguments = ""; page.Cursor != "" {
			arguments = `{"cursor":` + text.JSON(page.Cursor) + `}`
		}
	}
	if !slices.Equal(got, want) || !slices.Equal(sizes, []int{100, 100, 5}) {
		t.Fatalf("pages of %v: %v", sizes, got)
	}
}

func TestBadCursorsAreRefused(t *testing.T) {
	s := newSession(t, "", manyTools(2, 130))
	cursor := text.JSON(s.call(names.ToolList, `{"category":"server0000"}`).Value.Cursor)
	for _, arguments := range []string{
		`{"cursor":"nonsense"}`, `{"cursor":"available|nowhere|x"}`,
		`{"category":"server0001","cursor":` + cursor + `}`, `{"view":"loaded","cursor":` + cursor + `}`,
	} {
		wantText(t, s.refused(events.CursorUnavailable, names.ToolList, arguments), `tool_list {`)
	}
	s.drop("mcp__server0000__widget_099")
	s.refused(events.CursorUnavailable, names.ToolList, `{"cursor":`+cursor+`}`)
}

func TestListBudgets(t *testing.T) {
	s := newSession(t, `{"budgets":{"maxListLimit":3}}`, manyTools(1, 30))
	if page := s.call(names.ToolList, `{"view":"available","limit":10}`).Value; len(page.Tools) != 3 {
		t.Fatal(page.Text)
	}
	s.configure(`{"budgets":{"maxListResultBytes":250}}`)
	if page := s.call(names.ToolList, `{"view":"available"}`).Value; len(page.Text) > 250 || page.Cursor == "" {
		t.Fatal(page.Text)
	}
	s.configure(`{"budgets":{"maxListResultBytes":5}}`)
	s.refused(events.BudgetExceeded, names.ToolList, `{"view":"available"}`)
	s.refused(events.BudgetExceeded, names.ToolList, `{"view":"state"}`)
}
