package page

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/text"
)

const (
	send  = "mcp__mail__send"
	inbox = "mcp__mail__inbox"
	mail  = "mcp__mail__"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}

type changes = map[string]string

func pageOf(toolNames ...string) *Page {
	var tools []*catalog.Tool
	for _, name := range toolNames {
		tools = append(tools, catalog.NewTool(catalog.Definition{Name: name, Description: "About " + name + ".", Parameters: []byte(`{}`)}))
	}
	return new(Page).For(catalog.New(tools, config.Config{}))
}

// A tab is a page as the browser drives it.
type tab struct {
	page    *Page
	request Request
}

func open(saved string) *tab {
	t := &tab{page: pageOf("bash", "read", "lookup", "sketch", "inspect", send, inbox, "mcp__maps__route")}
	t.request.Saved, t.request.Changes = json.RawMessage(saved), changes{}
	t.request.Presets = []Preset{{[]string{"bash", "sketch"}, true}, {[]string{"bash", "inspect"}, false}}
	t.request.Revision = t.view().Revision
	return t
}

func (t *tab) view() View { return t.page.View(t.request) }

func (t *tab) click(pin Pin) {
	request := t.request
	request.Pin = &pin
	maps.Copy(t.request.Changes, t.page.View(request).Changes)
}

func (t *tab) rows() map[string]Row {
	request, rows := t.request, map[string]Row{}
	request.Filter = "about"
	for _, group := range t.page.View(request).List.Groups {
		for _, row := range group.Rows {
			rows[row.Name] = row
		}
	}
	return rows
}

// written is the row's config after a save, or the reasons for refusing it.
func (t *tab) written() string {
	patch := t.request.Patch()
	if len(patch.Faults) > 0 {
		return fmt.Sprint(patch.Faults, patch.Set, patch.Remove)
	}
	settings := decode(t.request.Saved)
	maps.Copy(settings, patch.Set)
	for _, key := range patch.Remove {
		delete(settings, key)
	}
	return text.JSON(settings)
}

func TestASaveWritesOnlyWhatDiffers(t *testing.T) {
	for _, c := range []struct {
		saved   string
		changes changes
		want    string
	}{
		{`null`, changes{"maxResults": " 3 ", "loadOnSearch": "false", "delivery": "auto"}, `{"loadOnSearch":false,"maxResults":3}`},
		{`{"maxResults":3,"locale":"auto","frameworkRetained":["x"]}`, changes{"maxResults": ""}, `{"frameworkRetained":["x"],"locale":"auto"}`},
		{`{"maxResults":3}`, changes{"maxResults": ""}, `{}`},
		{`{"budgets":null}`, changes{"budgets.maxLoadBatch": "2"}, `{"budgets":{"maxLoadBatch":2}}`},
		{`{"budgets":{"maxLoadBatch":2,"maxListLimit":9}}`, changes{"budgets.maxLoadBatch": ""}, `{"budgets":{"maxListLimit":9}}`},
		{`{"budgets":{"maxLoadBatch":2}}`, changes{"budgets.maxLoadBatch": ""}, `{}`},
		{`{}`, changes{"alwaysVisible": " a \r\n\r\nb*\na"}, `{"alwaysVisible":["a","b*"]}`},
		{`{}`, changes{"alwaysVisible": ""}, `{"alwaysVisible":[]}`},
		{`{}`, changes{"categoryConfig": `{"x": {"title": "邮件"}}`}, `{"categoryConfig":{"x":{"title":"邮件"}}}`},
		{`{"maxResults":"many"}`, changes{"maxResults": "2"}, `{"maxResults":2}`},
	} {
		page := open(c.saved)
		page.request.Changes = c.changes
		if got := page.written(); got != c.want || !page.view().Unsaved {
			t.Errorf("%s with %q gives %s, want %s", c.saved, c.changes, got, c.want)
		}
	}
}

func TestARefusedSaveNamesTheControlAndWritesNothing(t *testing.T) {
	for _, c := range []struct{ key, typed, want string }{
		{"maxResults", "2.5", "use a whole number"},
		{"maxResults", "99999999999", "at most 50000"},
		{"budgets.maxLoadBatch", "-1", "budgets.maxLoadBatch: -1 is not valid"},
		{"delivery", "post", "use one of auto, native, inline"},
		{"loadOnSearch", "maybe", "use true or false"},
		{"categoryConfig", "{\n\"a\": {},\n\"a\": {}}", "line 3 is not valid JSON"},
		{"categoryConfig", `{"a": {"titel": "A"}}`, "did you mean title?"},
		{"frameworkRetained", "x", "can't be changed here"},
	} {
		page := open(`{}`)
		page.click(Pin{Name: send, On: true})
		page.request.Changes[c.key] = c.typed
		if got := page.written(); !strings.HasPrefix(got, "[{"+c.key+" ") || !strings.Contains(got, c.want) || !strings.HasSuffix(got, "map[] []") {
			t.Errorf("%s = %q gives %s", c.key, c.typed, got)
		}
		if !page.rows()[send].Visible {
			t.Errorf("the fault in %s hides the other changes", c.key)
		}
	}
}

func TestAStaleDraftIsRefused(t *testing.T) {
	page := open(`{"maxResults": 3, "locale": "en"}`)
	page.request.Changes["maxResults"] = "4"
	page.request.Saved = json.RawMessage(`{"locale":"en","maxResults":3}`)
	if got := page.written(); got != `{"locale":"en","maxResults":4}` {
		t.Error("equal settings count as changed:", got)
	}
	page.request.Saved = json.RawMessage(`{"maxResults": 9}`)
	if got := page.written(); !strings.Contains(got, "changed somewhere else") {
		t.Error(got)
	}
}

func TestEveryKeyHasAControlWhoseTextReadsBack(t *testing.T) {
	page := open(`{"budgets": {"maxLoadBatch": 1000000000}, "categoryConfig": {"a": {"tools": ["<b>*"]}}}`)
	unseen := decode(config.Defaults())
	for _, field := range page.view().Fields {
		key, _, _ := strings.Cut(field.Key, ".")
		delete(unseen, key)
		if !field.ReadOnly {
			page.request.Changes[field.Key] = field.Text
		}
	}
	if view := page.view(); len(unseen) > 0 || view.Unsaved {
		t.Errorf("no control for %v; written: %s", unseen, page.written())
	}
}

func TestPins(t *testing.T) {
	for _, c := range []struct {
		saved  string
		clicks []Pin
		want   string
	}{
		{`{}`, []Pin{{Name: send, On: true}}, `{"alwaysVisible":["mcp__mail__send"]}`},
		{`{}`, []Pin{{Name: send, On: true}, {Name: send}}, `{}`},
		{`{}`, []Pin{{Name: send, On: true}, {Group: mail, On: true}}, `{"alwaysVisible":["mcp__mail__*"]}`},
		{`{}`, []Pin{{Group: mail, On: true}, {Name: send}}, `{"alwaysVisible":["mcp__mail__inbox"]}`},
		{`{}`, []Pin{{Group: hostGroup, On: true}}, `{"alwaysVisible":["lookup"]}`},
		{`{"alwaysVisible":["gone*","mcp__mail__*"]}`, []Pin{{Group: mail}}, `{"alwaysVisible":["gone*"]}`},
		{`{"alwaysVisible":["mcp__gone__*","lookup"]}`, []Pin{{Name: "mcp__gone__*"}}, `{"alwaysVisible":["lookup"]}`},
		{`{"alwaysVisible":["read"],"respectAlwaysVisible":true}`, []Pin{{Name: "read"}}, `{"alwaysVisible":[],"respectAlwaysVisible":true}`},
		{`{"alwaysVisible":["lookup"],"maxResults":2}`, []Pin{{Restore: true}}, `{"maxResults":2}`},
	} {
		page := open(c.saved)
		for _, click := range c.clicks {
			page.click(click)
		}
		if got := page.written(); got != c.want {
			t.Errorf("%s after %v is %s, want %s", c.saved, c.clicks, got, c.want)
		}
	}
}

func TestAnEnabledTickChangesItsToolAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		page := open(text.JSON(map[string]any{
			"alwaysVisible":          rapid.SliceOfDistinct(rapid.SampledFrom([]string{"bash", "read", send, mail + "*", "*o*", "sketch"}), rapid.ID).Draw(t, "pins"),
			"respectAlwaysVisible":   rapid.Bool().Draw(t, "exact"),
			"alwaysAllowPresetTools": rapid.Bool().Draw(t, "presets"),
		}))
		for _, name := range rapid.SliceOfN(rapid.SampledFrom(page.page.tools.Names), 1, 5).Draw(t, "clicks") {
			before := page.rows()
			if before[name].Locked {
				continue
			}
			page.click(Pin{Name: name, On: !before[name].Visible})
			for other, row := range page.rows() {
				if (row.Visible != before[other].Visible) != (other == name) {
					t.Fatalf("a click on %s leaves %+v", name, row)
				}
			}
		}
	})
}

func TestRowsSayWhatKeepsAToolVisible(t *testing.T) {
	page := open(`{"alwaysVisible": ["*route", "nothing_*", "pwsh", "gone"], "frameworkRetained": ["lookup", "lost"]}`)
	rows := page.rows()
	for name, want := range map[string]string{"read": "core", "sketch": "preset", "lookup": "never hidden", "mcp__maps__route": "*route", send: ""} {
		if rows[name].Note != want || rows[name].Locked != (want != "") {
			t.Errorf("%+v, want the note %q", rows[name], want)
		}
	}
	if list := page.view().List; !slices.Equal(list.Unknown, []string{"nothing_*", "gone"}) || !slices.Equal(list.UnknownRetained, []string{"lost"}) {
		t.Error(list.Unknown, list.UnknownRetained)
	}
}

func TestOnlyTheDefaultPresetsToolsAreSaved(t *testing.T) {
	page := open(`{"alwaysAllowPresetTools": false}`)
	before := page.view().Summary
	page.request.Presets[1].Default = true
	after := page.view().Summary
	if before.Hidden != 6 || before.Visible != 2 || before.TokensSaved >= 0 || after.TokensSaved <= before.TokensSaved {
		t.Errorf("%+v\n%+v", before, after)
	}
}

func TestAClashOfNamesHidesNothing(t *testing.T) {
	if s := pageOf("tool_search", send).View(Request{}).Summary; s.Hidden != 0 || s.TokensSaved != 0 || !strings.Contains(s.Aside, "another plugin") {
		t.Errorf("%+v", s)
	}
}

func TestALargeCatalogIsShownAWindowAtATime(t *testing.T) {
	var toolNames []string
	for i := range 5000 {
		toolNames = append(toolNames, fmt.Sprintf("mcp__s%02d__tool%d", i%50, i))
	}
	page := pageOf(toolNames...)
	first := page.View(Request{Window: Window{Filter: "TOOL"}})
	if size := len(text.JSON(first)); size > 20_000 || first.List.Matches != 5000 || first.List.MoreGroups != 30 || first.Summary.MoreBars != 42 {
		t.Errorf("%d bytes, %d matches, %d more groups", size, first.List.Matches, first.List.MoreGroups)
	}
	all := page.View(Request{Window: Window{BarSteps: 3, GroupSteps: 2, Open: map[string]int{"mcp__s49__": 5}}})
	if last := all.List.Groups[49]; len(last.Rows) != 100 || last.MoreRows != 0 || len(all.Summary.Bars) != 50 {
		t.Errorf("%d rows, %d bars", len(last.Rows), len(all.Summary.Bars))
	}
	if found := page.View(Request{Window: Window{Filter: "s49 tool4999"}}).List; found.Matches != 1 || found.Groups[0].Rows[0].Label != "tool4999" {
		t.Errorf("%+v", found)
	}
}

func TestATrialUsesTheDraftAndLeavesNothingBehind(t *testing.T) {
	page := open(`{}`)
	status := func(query string) string { return string(page.page.Try(page.request, query).Card.Tools[0].Status) }
	if first, second := status(send), status(send); first != "loaded" || second != "loaded" {
		t.Error(first, second)
	}
	page.request.Changes = changes{"loadOnSearch": "false", "categoryConfig": `{"maps": {"keywords": ["zyzzyva"]}}`, "maxQueryChars": "10"}
	if got := status("zyzzyva"); got != "candidate" {
		t.Error(got)
	}
	if refused := page.page.Try(page.request, "far too long a query"); refused.Card != nil || !strings.Contains(refused.Text, "the limit is 10") {
		t.Errorf("%+v", refused)
	}
}
