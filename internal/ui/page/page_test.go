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
	"dsh-tool-search/internal/habits"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/usage"
	"dsh-tool-search/internal/visibility"
)

const (
	send  = "mcp__mail__send"
	inbox = "mcp__mail__inbox"
	mail  = "mcp__mail__"
	route = "mcp__maps__route"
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
	t.request.Changes = changes{}
	t.savedElsewhere(saved)
	t.request.Session = Session{Scope: visibility.Scope{Preset: []string{"bash", "sketch"}, Own: []string{"inspect"}}, Elsewhere: []string{"manage"}}
	t.request.Revision = t.view().Revision
	return t
}

func (t *tab) savedElsewhere(saved string) {
	t.request.Saved, t.request.Written = json.RawMessage(saved), json.RawMessage(saved)
}

func (t *tab) view() View { return t.page.View(t.request) }

func (t *tab) click(pin Pin) {
	if pin.Exact {
		t.request.Changes["respectAlwaysVisible"] = fmt.Sprint(pin.On)
	}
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
	patch := t.request.Patch(nil)
	if len(patch.Faults) > 0 {
		return fmt.Sprint(patch.Faults, patch.Edits)
	}
	var settings any = decode(t.request.Written)
	for _, edit := range patch.Edits {
		settings = edited(settings, edit.Path, edit.Value)
	}
	return text.JSON(settings)
}

func edited(held any, path []string, value any) any {
	if len(path) == 0 {
		return value
	}
	object := held.(map[string]any)
	if object[path[0]] = edited(object[path[0]], path[1:], value); object[path[0]] == nil {
		delete(object, path[0])
	}
	return object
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
		{"maxResults", "99999999999", "from 1 to 50000"},
		{"budgets.maxLoadBatch", "-1", "budgets.maxLoadBatch: -1 is not valid; use a whole number from 1 to 1000000000, or leave the box empty"},
		{"delivery", "post", "use one of auto, native, inline"},
		{"loadOnSearch", "maybe", "use true or false"},
		{"categoryConfig", "{\n\"a\": {},\n\"a\": {}}", "line 3 is not valid JSON"},
		{"categoryConfig", `{"a": {"titel": "A"}}`, "did you mean title?"},
		{"frameworkRetained", "x", "can't be changed here"},
	} {
		page := open(`{}`)
		page.click(Pin{Name: send, On: true})
		page.request.Changes[c.key] = c.typed
		if got := page.written(); !strings.HasPrefix(got, "[{"+c.key+" ") || !strings.Contains(got, c.want) || !strings.HasSuffix(got, "] []") {
			t.Errorf("%s = %q gives %s", c.key, c.typed, got)
		}
		if !page.rows()[send].Ticked {
			t.Errorf("the fault in %s hides the other changes", c.key)
		}
	}
}

func TestAStaleDraftIsRefused(t *testing.T) {
	page := open(`{"maxResults": 3, "locale": "en"}`)
	page.request.Changes["maxResults"] = "4"
	page.savedElsewhere(`{"locale":"en","maxResults":3}`)
	if got := page.written(); got != `{"locale":"en","maxResults":4}` {
		t.Error("equal settings count as changed:", got)
	}
	page.savedElsewhere(`{"maxResults": 9}`)
	if got := page.written(); !strings.Contains(got, "changed somewhere else") {
		t.Error(got)
	}
}

func TestADraftMovesOnWhenNothingIsLost(t *testing.T) {
	const newer = `{"alwaysVisible":["lookup"]}`
	for name, clicks := range map[string][]Pin{
		"an undone tick":                   {{Name: send, On: true}, {Name: send}},
		"defaults that were shown already": {{Restore: true}},
		"a save that went through":         {{Name: "lookup", On: true}},
	} {
		page := open(`{}`)
		page.savedElsewhere(newer)
		for _, click := range clicks[:len(clicks)-1] {
			page.click(click)
		}
		request := page.request
		request.Pin = &clicks[len(clicks)-1]
		if view := page.page.View(request); view.Unsaved || view.Revision != newer || len(view.Changes) > 0 {
			t.Errorf("%s leaves %q on %s", name, view.Changes, view.Revision)
		}
	}
	page := open(`{"alwaysVisible":["read"]}`)
	page.savedElsewhere(newer)
	page.click(Pin{Restore: true})
	if got := page.written(); !strings.Contains(got, "changed somewhere else") {
		t.Error("a stale tab restores the defaults over", newer, got)
	}
}

func TestAFaultyFileShowsTheSettingsInForce(t *testing.T) {
	page := open(`{}`)
	page.request.InForce = json.RawMessage(`{"alwaysVisible":["lookup"]}`)
	page.savedElsewhere(`{"alwaysVisible":["mcp__mail__*"],"maxResult":2}`)
	if rows := page.rows(); !rows["lookup"].Ticked || rows[send].Ticked || !strings.Contains(page.view().Unapplied, "did you mean maxResults?") {
		t.Error(rows, page.view().Unapplied)
	}
	page.request.Revision, page.request.Changes["learn"] = page.view().Revision, "false"
	if got := page.written(); !strings.Contains(got, "Mend the file") {
		t.Error(got)
	}
}

func TestASaveWarnsOfWhatItTakesOut(t *testing.T) {
	const saved, row = `{"budgets":{"maxListLimit":9,"maxLoadBatch":2}}`, "- id: tool-search\n  config:\n    budgets:\n"
	const oneExpression = `{"budgets":{"maxListLimit":{"__jsExpr":"9"},"maxLoadBatch":2}}`
	for _, c := range []struct{ written, file, key, want string }{
		{oneExpression, "# Mine.\n" + row + "      maxLoadBatch: 2\n\n# Theirs.\n- id: other\n", "budgets.maxLoadBatch", ""},
		{oneExpression, "", "budgets.maxListLimit", "expression in budgets.maxListLimit with"},
		{`{"budgets":{"__jsExpr":"b"}}`, "", "budgets.maxLoadBatch", "expression in budgets with"},
		{`{"__jsExpr":"c"}`, "", "maxResults", "expression in config with"},
		{saved, row + "      maxLoadBatch: !!js 2 # Why.\n", "maxResults", "“# Why.”"},
		{saved, row + "      # Above.\n      maxLoadBatch: 2\n", "maxResults", "“# Above.”"},
		{saved, row + "      maxLoadBatch: 2\n      # maxListLimit: 1\n", "maxResults", "“# maxListLimit: 1”"},
	} {
		page := open(saved)
		page.request.Patched, page.request.Changes[c.key] = Patched{json.RawMessage(c.written), c.file}, "3"
		warnings := page.view().Warnings
		if got := strings.Join(warnings, ""); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%+v gives %q", c, got)
		}
		if unwarned, warned := page.request.Patch(nil), page.request.Patch(warnings); len(unwarned.Faults) != len(warnings) || len(warned.Edits) != 1 {
			t.Errorf("%+v gives %v, and after the warning %v", c, unwarned, warned)
		}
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
		{`{}`, []Pin{{Group: mail, On: true}, {Name: send}, {Name: send, On: true}}, `{"alwaysVisible":["mcp__mail__*"]}`},
		{`{"alwaysVisible":["mcp__maps__*","x"]}`, []Pin{{Name: route}, {Name: route, On: true}}, `{"alwaysVisible":["mcp__maps__*","x"]}`},
		{`{"alwaysVisible":["mcp__mail__send","mcp__mail__inbox"]}`, []Pin{{Name: send}, {Name: send, On: true}}, `{"alwaysVisible":["mcp__mail__send","mcp__mail__inbox"]}`},
		{`{"alwaysVisible":["x"]}`, []Pin{{Exact: true, On: true}, {Exact: true}}, `{"alwaysVisible":["x"]}`},
		{`{"alwaysVisible":["x"],"respectAlwaysVisible":true}`, []Pin{{Exact: true}, {Exact: true, On: true}}, `{"alwaysVisible":["x"],"respectAlwaysVisible":true}`},
		{`{}`, []Pin{{Exact: true, On: true}}, `{"respectAlwaysVisible":true}`},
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

func TestAnExactListKeepsWhatWasTicked(t *testing.T) {
	page := open(`{}`)
	page.click(Pin{Name: send, On: true})
	page.click(Pin{Exact: true, On: true})
	if rows := page.rows(); !rows["read"].Ticked || rows["read"].Locked || !rows[send].Ticked || rows[inbox].Ticked {
		t.Error(rows)
	}
}

func TestAGroupsTickIsAboutWhatTheFilterKeeps(t *testing.T) {
	for saved, on := range map[string]bool{`{}`: true, `{"alwaysVisible":["mcp__mail__*"]}`: false} {
		page := open(saved)
		page.request.Filter = "inbox"
		page.click(Pin{Group: mail, On: on})
		if rows, group := page.rows(), page.view().List.Groups[0]; rows[inbox].Ticked != on || rows[send].Ticked == on || group.Tools != 1 {
			t.Error(saved, rows, group)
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
			page.click(Pin{Name: name, On: !before[name].Ticked})
			for other, row := range page.rows() {
				if (row.Ticked != before[other].Ticked) != (other == name) {
					t.Fatalf("a click on %s leaves %+v", name, row)
				}
			}
		}
	})
}

func TestRowsSayWhatKeepsAToolVisible(t *testing.T) {
	page := open(`{"alwaysVisible": ["*route", "nothing_*", "pwsh", "gone", "manage"], "frameworkRetained": ["lookup", "lost"]}`)
	rows := page.rows()
	for name, want := range map[string]string{"read": "core", "sketch": "preset", "lookup": "never hidden", "inspect": "never hidden", "mcp__maps__route": "*route", send: ""} {
		if rows[name].Note != want || rows[name].Locked != (want != "") {
			t.Errorf("%+v, want the note %q", rows[name], want)
		}
	}
	if list := page.view().List; !slices.Equal(list.Unknown, []string{"nothing_*", "gone"}) || !slices.Equal(list.UnknownRetained, []string{"lost"}) {
		t.Error(list.Unknown, list.UnknownRetained)
	}
}

func TestThePreviewSaysWhyNothingIsHidden(t *testing.T) {
	page := open(`{}`)
	for _, want := range []string{"hiding pays only above 16000", "Code Mode"} {
		summary, trial := page.view().Summary, page.page.Try(page.request, send)
		if summary.Hidden != 0 || summary.TokensSaved != 0 || !strings.Contains(summary.Aside, want) || trial.Card != nil || !strings.Contains(trial.Text, want) {
			t.Errorf("%+v\n%+v", summary, trial)
		}
		page.request.Session.Scope.CodeMode = true
	}
}

func TestALearnedToolIsVisibleButNotTicked(t *testing.T) {
	page := open(`{"hideAbove": 0}`)
	page.request.Session.Habits = json.RawMessage(`{"learned": ["mcp__mail__send"]}`)
	if summary, row := page.view().Summary, page.rows()[send]; summary.Hidden != 3 || summary.TokensSaved >= 0 || row.Ticked || row.Note != "learned" {
		t.Errorf("%+v\n%+v", summary, row)
	}
}

func TestHistory(t *testing.T) {
	records := Records{
		Today: "2027-01-31", Servers: []visibility.Server{{Name: "crm"}},
		Usage: usage.History{Days: map[string]usage.Totals{
			"2027-01-01": {Requests: 9, Saving: 9000, Calls: map[string]int{route: 1}},
			"2027-01-02": {Requests: 2, Saving: 100, Calls: map[string]int{send: 1, inbox: 1}},
			"2027-01-31": {Requests: 3, Detours: 1, Saving: -250, Calls: map[string]int{send: 2}},
		}},
		Shards: []habits.Shard{{Workspaces: map[string]habits.Workspace{
			"a": {Label: "shop", Sessions: []habits.Session{{Called: []string{send}}, {}, {Called: []string{send}}}, Learned: []string{send}},
			"b": {Label: "blog", Sessions: []habits.Session{{}}},
		}}},
	}
	page := open(`{}`)
	h := page.page.History(page.request.Draft, records, 0)
	got := fmt.Sprint(h.Saving, h.Requests, h.Detours, h.Days[0], h.Days[29], h.MostUsed, h.Unused, h.Down, h.Workspaces, h.Remembered)
	if want := "-150 5 1 {2027-01-02 100} {2027-01-31 -250} [{mcp__mail__send 3} {mcp__mail__inbox 1}] [maps] [crm] [{a shop  3 [{mcp__mail__send 2}]}] 2"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if h = page.page.History(open(`{"learn": false}`).request.Draft, records, 0); len(h.MostUsed)+len(h.Unused) > 0 || h.Saving != -150 {
		t.Errorf("without learning: %+v", h)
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
	page := open(`{"hideAbove": 0}`)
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
