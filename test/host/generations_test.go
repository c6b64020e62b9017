package host_test

import (
	"os"
	"path"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	. "dsh-tool-search/test/harness"
)

const laterHosts = "TestLaterHosts/"

// TestLaterHosts repeats the scenarios that meet most of each generation's traits. With
// DSH_GENERATION set, every scenario runs on that generation; docs/hosts.md has the command.
func TestLaterHosts(t *testing.T) {
	if os.Getenv("DSH_GENERATION") != "" || os.Getenv("DSH_BIN") != "" {
		t.Skip("the whole suite is running on a chosen host")
	}
	t.Parallel()
	both := []func(*testing.T){
		TestALateServerIsAnnouncedAndHidden,
		TestAnInlineLoadKeepsTheCacheThroughARestart,
		TestAnInlineResultArrivesWhole,
		TestAConditionalToolFollowsItsCondition,
		TestCodeModeWithCompatibility,
		TestANamedToolIsCallableInTheNextRequest,
	}
	for generation, scenarios := range map[string][]func(*testing.T){
		"0.2.2": {
			TestAHiddenToolIsRefusedBeforeAnyApproval,
			TestTheInnerCallMeetsHostPolicyOnceUnderItsOwnName,
			TestGuidanceLeavesAndReturnsWithItsTool,
			TestAutoFollowsAChangeOfModel,
			TestSettingsAddAtOnceAndRemoveInTheNextCycle,
			TestPresetTools,
			TestARejectedDefinitionCostsNoSession,
			TestASmallCatalogIsSentAsWithoutThePlugin,
			TestAQueuedPromptsToolIsCallableInItsTurn,
			TestEntriesThatNeverReachTheModelEndTheHiding,
		},
		"0.2.3": {
			TestAHiddenToolIsFoundLoadedAndRun,
			TestAToolFilterStaysInForce,
			TestHabitsAreLearnedAndForgotten,
			TestAServersOwnLoaderKeepsWorking,
			TestAToolReportedAsLoadedIsInTheNextRequest,
		},
	} {
		for _, scenario := range slices.Concat(both, scenarios) {
			name := path.Ext(runtime.FuncForPC(reflect.ValueOf(scenario).Pointer()).Name())
			t.Run(generation+"/"+strings.TrimPrefix(name, "."), scenario)
		}
	}
}

// generationIn returns the generation that TestLaterHosts runs a scenario on, if it does.
func generationIn(t *testing.T) string {
	rest, repeated := strings.CutPrefix(t.Name(), laterHosts)
	if !repeated {
		return ""
	}
	generation, _, _ := strings.Cut(rest, "/")
	return generation
}

// fixesTools reports whether the host fixes a request's tools before it asks any plugin.
func fixesTools(host *Host) bool { return host.Generation() != "0.2.1" }

// awaitPlan leaves such a host the moment that a person would, between a change and the next prompt.
func awaitPlan(t *testing.T, host *Host, agent *Agent, name string) {
	t.Helper()
	if fixesTools(host) {
		Eventually(t, name, func() bool { return slices.Contains(agent.Tools(), name) })
		// A new tool shows before the plugin has looked at it.
		agent.Settle()
	}
}

func TestAConditionalToolFollowsItsCondition(t *testing.T) {
	const door, planning = "mcp__house__open_door", "mcp__house__end_planning"
	host, agent := office(t, Options{Config: `{"alwaysVisible":["` + planning + `"]}`, Model: Pro})
	if !fixesTools(host) {
		t.Skip("this host has no conditional tools")
	}
	host.Register(Tool{Name: door, Description: "Open the front door.", Conditional: true}, Tool{Name: planning, Conditional: true},
		Tool{Name: "team_task_list", Conditional: true}, Tool{Name: "office_hours"})
	set := func(holds bool) func() { return func() { host.SetCondition(door, holds) } }

	off := agent.Run("Go.", search("open the front door").And("tool_load", `{"names":"`+door+`"}`).And(door, nil))
	wantNoText(t, off.Last().Text()+off.Results[0].Text, "open_door")
	wantError(t, off.Results[1], "TOOL_UNAVAILABLE")
	wantError(t, off.Results[2], "unknown tool")

	host.SetCondition(planning, true)
	host.SetCondition("team_task_list", true)
	set(true)()
	on := agent.Run("Go on.", Call(planning, nil).And(door, nil), load(door), Call(door, nil))
	wantDeclared(t, on.Requests[0], planning)
	if first := on.Requests[0]; !first.Declares("team_task_list") || first.Declares("office_hours") {
		t.Fatal(first.ToolNames())
	}
	wantText(t, on.Requests[0].Text(), "open_door")
	wantError(t, on.Results[1], "TOOL_NOT_LOADED")
	wantNames(t, "runs", host.Ran(), planning, door)

	flips := agent.Run("And on.", After(set(false), showState), After(set(true), callThrough(door, nil)), showState)
	wantDeclared(t, flips.Requests[1], planning)
	wantDeclared(t, flips.Requests[2], planning, door)
	wantError(t, flips.Results[1])

	inline := host.NewAgent().Run(longPrompt, load(door), callThrough(door, nil), After(set(false), callThrough(door, nil)))
	wantDeclared(t, inline.Last(), planning)
	wantRan(t, inline.Results[1])
	wantError(t, inline.Results[2])
	wantNames(t, "runs", host.Ran(), planning, door, door)
}

// Later hosts have such a loader for a server whose tools load on demand.
func TestAServersOwnLoaderKeepsWorking(t *testing.T) {
	const loader, loaded = "mcp__shop__load_tools", "mcp__shop__order"
	_, agent := office(t, Options{Tools: []Tool{{Name: loader}}, Sections: []Section{{Name: "mcp:shop:tools", Text: "On demand: order."}}})
	turn := agent.Run("Go.", After(func() { agent.Register(Tool{Name: loaded}) }, Call(loader, nil)), Call(loaded, nil))
	wantText(t, turn.Requests[0].System, "On demand: order.")
	wantDeclared(t, turn.Requests[1], loader, loaded)
	wantRan(t, turn.Results[0])
	wantRan(t, turn.Results[1])
}

func TestAToolReportedAsLoadedIsInTheNextRequest(t *testing.T) {
	host, agent := office(t, Options{Config: `{"alwaysVisible":["pinned"]}`})
	turn := agent.Run("Go.", After(func() { host.Register(Tool{Name: "pinned"}) }, load("pinned")), Call("pinned", nil))
	wantText(t, turn.Results[0].Text, "already_loaded")
	wantRan(t, turn.Results[1])
}
