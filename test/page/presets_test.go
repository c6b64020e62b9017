package page_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/names"
	. "dsh-tool-search/test/harness"
)

var (
	presets      = []string{"standard", "ptc", "minimal", "cordis"}
	queries      = []string{"send an email", "plugin_manager", "subagent", "barometer"}
	instructions = Section{Name: "mcp:weather", Text: "Use this server for barometer readings. " + strings.Repeat("Be brief. ", 200)}
)

// wantPreviewOf compares the page with a real new session, which it makes only after it has asked the page.
func wantPreviewOf(t *testing.T, host *Host, preset string) {
	t.Helper()
	summary := ask(t, host, "view", Row{"preset": preset}).Get("summary")
	var trials []gjson.Result
	for _, query := range queries {
		trials = append(trials, ask(t, host, "try", Row{"preset": preset, "query": query}))
	}
	agent := host.NewSession(preset)
	report := agent.Command("/tools").Text
	registered, visible, hidden := summary.Get("registered").Int(), summary.Get("visible").Int(), summary.Get("hidden").Int()
	if summary.Get("aside").Exists() {
		wantText(t, report, fmt.Sprintf("all %d tools", visible))
		if hidden != 0 || summary.Get("tokensSaved").Int() != 0 || trials[0].Get("card").Exists() {
			t.Errorf("%s hides nothing, and the page has %s and %s", preset, summary, trials[0])
		}
		return
	}
	wantText(t, report, fmt.Sprintf("%d tools: %d visible, 0 loaded, %d hidden", registered, visible, hidden))
	for i, query := range queries {
		search := Call(names.ToolSearch, Row{"queries": []string{query}})
		if preset == "ptc" {
			search = Program(fmt.Sprintf("return (await tools.tool_search({queries: [%q]})).text", query))
		}
		turn := host.NewSession(preset).Run("Hello.", search)
		// The page asked before the preset had a session, when it could know only the names of the agent's own tools.
		if query == "subagent" {
			trials[i] = ask(t, host, "try", Row{"preset": preset, "query": query})
		}
		if got, want := trials[i].Get("text").Str, turn.Results[0].Text; got != want {
			t.Errorf("%s, %q: the page says\n%s\nand the session\n%s", preset, query, got, want)
		}
		if declared := len(turn.Requests[0].Tools); preset != "ptc" && int64(declared) != visible+3 {
			t.Errorf("%s declares %d tools, and the page shows %d beside the entries", preset, declared, visible)
		}
	}
}

func TestThePreviewIsARealSession(t *testing.T) {
	t.Parallel()
	// The fixed programs of this test need no sandbox.
	host := Start(t, Options{Web: true, Tools: officeTools(), Sections: []Section{instructions}, Env: []string{"DSH_PERMISSION_MODE=danger-full-access"}})
	wantEveryPreview := func() {
		for _, preset := range presets {
			wantPreviewOf(t, host, preset)
		}
	}
	wantEveryPreview()
	// This comes before any save, since the host may read a saved file again later, which switches the plugin back on.
	wantTokensSaved(t, host)
	for _, config := range []string{`{"hideAbove": 1000000}`, `{"ptcCompatibility": true, "alwaysAllowPresetTools": false, "respectAlwaysVisible": true, "alwaysVisible": ["read"]}`} {
		setConfig(t, host, config)
		wantEveryPreview()
	}
}

// wantTokensSaved compares the page's figure with what a first request really loses.
func wantTokensSaved(t *testing.T, host *Host) {
	t.Helper()
	stated, with := map[string]float64{}, map[string]int{}
	firstRequest := func(preset string) int { return len(host.NewSession(preset).Run("Hello.").Requests[0].Body) }
	for _, preset := range presets {
		stated[preset], with[preset] = ask(t, host, "view", Row{"preset": preset}).Get("summary.tokensSaved").Float(), firstRequest(preset)
	}
	host.SetEnabled("tool-search", false)
	defer host.SetEnabled("tool-search", true)
	for _, preset := range presets {
		if measured := float64(firstRequest(preset)-with[preset]) / 4; math.Abs(stated[preset]-measured) > measured/50 {
			t.Errorf("%s: the page says %v tokens, and the requests differ by %v", preset, stated[preset], measured)
		}
	}
}

func TestThePageOnLaterHosts(t *testing.T) {
	for _, generation := range []string{"0.2.2", "0.2.3"} {
		t.Run(generation, func(t *testing.T) {
			v := startVisit(t, Options{Generation: generation, Config: `{"hideAbove": 0}`})
			v.step("it shows and saves", func(t *testing.T) {
				v.Open(v.host)
				v.OpenSettings()
				v.OpenSection("Tool Search")
				v.wantHidden("5")
				v.Click(group("mail")+" input", "")
				v.save("saved")
				v.wantSaved(t, `{"alwaysVisible":["mcp__mail__*"],"hideAbove":0}`)
				v.wantHidden("3")
				for _, preset := range []string{"ptc", "minimal"} {
					wantPreviewOf(t, v.host, preset)
				}
			})
		})
	}
}
