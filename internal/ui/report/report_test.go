package report

import (
	"fmt"
	"strings"
	"testing"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/step"
	"dsh-tool-search/internal/visibility"
)

func agentWith(tools ...*catalog.Tool) step.Facts {
	return step.Facts{Facts: visibility.Facts{Catalog: catalog.New(tools, config.Config{}), Scope: &visibility.Scope{}}}
}

func tool(name string) *catalog.Tool {
	return catalog.NewTool(catalog.Definition{Name: name, Parameters: []byte(`{}`)})
}

func check(t *testing.T, agent step.Facts, settings string, wants ...string) string {
	t.Helper()
	parsed, faults := config.Parse([]byte(settings))
	if len(faults) > 0 {
		t.Fatal(faults)
	}
	parsed.HideAbove = 0
	agent.Settings = visibility.NewSettings(parsed, "")
	_, view := step.View(step.State{}, agent)
	got := Of(view)
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
	return got
}

func TestAReportStaysShortForAnyCatalog(t *testing.T) {
	var tools []*catalog.Tool
	for i := range 5000 {
		tools = append(tools, tool(fmt.Sprintf("mcp__server%d__do_thing_%d", i%100, i)))
	}
	agent := agentWith(tools...)
	for seq := range 50 {
		agent.Events = append(agent.Events, events.Event{Kind: events.Result, Seq: seq, Name: "tool_load", Meta: []byte(`{"type":"tool-search/selection"}`)})
	}
	got := check(t, agent, `{"alwaysVisible": ["mcp__server1*"]}`,
		"is damaged and grants nothing\n  and 45 more", "5000 tools: 550 visible, 0 loaded, 4450 hidden", "and 59 more categories")
	if lines := strings.Count(got, "\n"); lines > 50 || len(got) > 7000 {
		t.Errorf("%d lines and %d bytes", lines, len(got))
	}
}

func TestAToolsNameCannotPassForALine(t *testing.T) {
	agent := agentWith(tool("x\nFault: a"), tool("mcp__s\nFault: b__y\nFault: c"), catalog.NewUnusableTool("huge", ""))
	if got := check(t, agent, `{"alwaysVisible": ["x*"]}`, "to load (1)\n  huge", "Budgets: none set"); strings.Contains(got, "\nFault") {
		t.Error(got)
	}
}

func TestCodeModeIsNoFault(t *testing.T) {
	agent := agentWith(tool("a"), tool("b"))
	agent.Scope.CodeMode = true
	if got := check(t, agent, `{}`, "sees all 2 tools", "Turn on ptcCompatibility"); strings.Contains(got, "Fault") {
		t.Error(got)
	}
	check(t, agent, `{"ptcCompatibility": true, "locale": "zh"}`, "隐藏 2 个")
}
