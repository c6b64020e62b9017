package visibility

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/text"
)

func viewOf(t *testing.T, settings string, scope Scope, names ...string) *View {
	t.Helper()
	configured, faults := config.Parse(json.RawMessage(settings))
	if len(faults) > 0 {
		t.Fatal(faults.In(text.English))
	}
	configured.HideAbove = 0
	var tools []*catalog.Tool
	for _, name := range names {
		tools = append(tools, catalog.NewTool(catalog.Definition{Name: name}))
	}
	facts := Facts{Preparing: true, Settings: NewSettings(configured, ""), Catalog: catalog.New(tools, configured), Scope: &scope}
	return NewView(facts, events.Log{}, Plan{}, nil)
}

func TestEachBaselineKeyHasItsEffect(t *testing.T) {
	for settings, want := range map[string]string{
		``:                            "bash own preset",
		`{"alwaysVisible":["pin_*"]}`: "bash own pin_a preset",
		`{"alwaysVisible":["pin_*"],"respectAlwaysVisible":true}`:     "own pin_a preset",
		`{"alwaysVisible":["pin_*"],"initialToolsEnabled":false}`:     "own preset",
		`{"frameworkRetained":["other"],"initialToolsEnabled":false}`: "other own preset",
		`{"alwaysAllowPresetTools":false}`:                            "bash own",
	} {
		view := viewOf(t, settings, Scope{Own: []string{"own"}, Preset: []string{"preset"}}, "bash", "other", "own", "pin_a", "preset")
		if got := strings.Join(view.access().Visible, " "); got != want {
			t.Errorf("%s: visible %q, want %q", settings, got, want)
		}
	}
}

func TestALaterHostsOwnToolsStayVisible(t *testing.T) {
	got := viewOf(t, "", Scope{}, "mcp__a__load_tools", "mcp__a__other", "team_task_list", "document_render",
		"mcp__a__document_render", "document_shredder", "office_hours").access().Visible
	if !slices.Equal(got, []string{"document_render", "mcp__a__load_tools", "team_task_list"}) {
		t.Fatal(got)
	}
}

func TestATakenEntryNameMakesThePluginStepAside(t *testing.T) {
	if aside := viewOf(t, "", Scope{}, "tool_load").Aside(); aside == nil || !strings.Contains(aside.Fault, "tool_load") {
		t.Fatal(aside)
	}
}

func TestLocale(t *testing.T) {
	for _, c := range []struct {
		setting, host string
		want          text.Locale
	}{{"auto", "", "en"}, {"auto", "zh-CN", "zh"}, {"auto", "fr", "en"}, {"en", "zh", "en"}, {"zh", "", "zh"}} {
		if got := NewSettings(config.Config{Locale: c.setting}, c.host).Language; got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestEntriesStayWithinTheirBytes(t *testing.T) {
	for _, locale := range []text.Locale{text.English, text.Chinese} {
		for _, loads := range []bool{true, false} {
			entries := viewOf(t, fmt.Sprintf(`{"locale":%q,"loadOnSearch":%t}`, locale, loads), Scope{}).access().Entries
			if !events.HasOurEntries(entries) || len(entries) != 4 || len(text.JSON(entries)) > 2400 {
				t.Errorf("%d bytes: %s", len(text.JSON(entries)), text.JSON(entries))
			}
		}
	}
}

func TestOverviewFitsAnyCatalog(t *testing.T) {
	for _, c := range []struct {
		servers, each int
		want          string
	}{
		{2, 2, "\ns0 (2): sell_ticket_0 sell_ticket_1\n"},
		{40, 40, "sell_ticket_9\n"},
		{40, 40, "\ns9 (40): [sell"},
		{3000, 1, "more categories: see tool_list."},
	} {
		names := []string{"bash"}
		for i := range c.servers * c.each {
			names = append(names, fmt.Sprintf("mcp__s%d__sell_ticket_%d", i/c.each, i%c.each))
		}
		if got := viewOf(t, "", Scope{}, names...).Plan().Note.Text; len(got) > maxOverviewBytes || !strings.Contains(got, c.want) {
			t.Errorf("%d servers: %d bytes:\n%s", c.servers, len(got), got)
		}
	}
}
