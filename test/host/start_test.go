package host_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "dsh-tool-search/test/harness"
)

// manyWidgets are too many to be left visible by default.
func manyWidgets() []Tool { return widgets(200) }

func TestASmallCatalogIsSentAsWithoutThePlugin(t *testing.T) {
	host, agent := office(t, Options{Config: `{"hideAbove":16000,"requireTrustedEpoch":true}`, Sections: []Section{{Name: "mcp:mail", Text: "Sign it."}}})
	// An editor's servers are the agent's own, and no mask reaches them.
	agent.Register(manyWidgets()...)
	first := agent.Run("Use get_forecast.").Last()
	wantText(t, agent.Command("/tools").Text, "Nothing is hidden", "hideAbove")

	crossing := host.NewAgent()
	before := crossing.Run("Go.").Last()
	host.Register(manyWidgets()...)
	awaitPlan(t, host, crossing, "tool_search")
	crossed := crossing.Run("Go on.", Call(sendMail, nil), load("widget_0007"), Call("mcp__factory__widget_0007", nil))
	wantAdded(t, host, before, crossed.Requests[0], "tool_list", "tool_load", "tool_search")
	wantText(t, crossed.Last().System, "Sign it.")
	wantNames(t, "runs", host.Ran(), sendMail, "mcp__factory__widget_0007")
	var late []string
	for _, widget := range manyWidgets() {
		late = append(late, widget.Name)
	}
	host.Drop(late...)
	if !crossing.Run("And on.").Last().Declares("tool_search") {
		t.Fatal("the agent crossed back within its cycle")
	}

	host.SetEnabled("tool-search", false)
	bare := host.NewAgent()
	bare.Register(manyWidgets()...)
	if without := bare.Run("Use get_forecast.").Last(); string(without.Body) != string(first.Body) {
		t.Fatalf("with the plugin:\n%.300s\nwithout:\n%.300s", first.Text(), without.Text())
	}
}

func writeSkill(t *testing.T, host *Host, name, text string) {
	t.Helper()
	folder := filepath.Join(host.Home.Dir, "skills", name)
	skill := "---\nname: " + name + "\ndescription: A chore.\n---\n" + text
	if os.MkdirAll(folder, 0o755) != nil || os.WriteFile(filepath.Join(folder, "SKILL.md"), []byte(skill), 0o644) != nil {
		t.Fatal("can't write the skill")
	}
}

func TestANamedToolIsCallableInTheNextRequest(t *testing.T) {
	host, agent := office(t, Options{Tools: manyWidgets()})
	writeSkill(t, host, "mornings", "Call read_inbox first.")
	writeSkill(t, host, "evenings", "Finish with `create_event`.")
	host.Restart()
	agent.Resume()
	turn := agent.Run("Use get_forecast.", Call(forecast, nil), Call("skill", `{"name":"mornings"}`), Call(readMail, nil))
	wantDeclared(t, turn.Requests[0], forecast)
	wantDeferred(t, turn, readMail)
	agent.Run("/evenings now", Call(createEvent, nil))
	wantText(t, agent.Command("/tools").Text, forecast+" (named in a message)")

	child := host.Model.ScriptNext(Call(sendMail, nil))
	agent.Run("Delegate.", Call("subagent", `{"description":"Help","prompt":"Call `+sendMail+`."}`))
	wantDeclared(t, child.Requests()[0], sendMail)
	wantNames(t, "runs", host.Ran(), forecast, readMail, createEvent, sendMail)

	var log []string
	for _, widget := range manyWidgets()[:50] {
		log = append(log, "called "+widget.Name)
	}
	pro := host.NewAgentOn(Pro)
	before := pro.Run("Why is this slow?\n" + strings.Join(log, "\n") + "\n" + longPrompt).Last()
	wantDeclared(t, before)
	pro.Dispose()
	pro.Resume()
	wantCacheKept(t, before, pro.Run("Ask the Weather server.", callThrough(forecast, nil)).Last())
	wantRan(t, pro.Fork().Run("Again.", callThrough(forecast, nil)).Results[0])

	host.SetEnabled("tool-search", false)
	pro.Dispose()
	pro.Resume()
	wantRan(t, pro.Run("Without it.", Call(forecast, nil)).Results[0])
}

func TestAQueuedPromptsToolIsCallableInItsTurn(t *testing.T) {
	_, agent := office(t, Options{Web: true})
	var queued func() Turn
	first := agent.Begin("Go.", After(func() { queued = agent.Begin("Now use send_email.") }, showState), Say("Done."), Call(sendMail, nil))()
	queued()
	if !slices.ContainsFunc(first.Results, func(result Result) bool { return result.Name == sendMail && !result.IsError }) {
		t.Fatalf("%+v", first.Results)
	}
}

// An editor's servers are mounted on the agent, where nothing can hide them.
func TestUnderACPThePluginAddsNothing(t *testing.T) {
	t.Parallel()
	host := Start(t, Options{NoPlugin: true})
	home := InstalledHome(t, "acp")
	firstRequest := func() *Request {
		script := host.Model.ScriptNext(Say("Hello."))
		host.RunEditor(home, "Hello.", Memory, Filesystem, Everything)
		return script.Requests()[0]
	}
	with := firstRequest()
	home.WriteConfig(`{"hideAbove":0}`)
	// The second run shows that the plugin loads in this profile.
	if forced := firstRequest(); with.Declares("tool_search") || !with.Declares("mcp__memory__read_graph") || !forced.Declares("tool_search") {
		t.Errorf("declared by default: %v\nwith hideAbove 0: %v", with.ToolNames(), forced.ToolNames())
	}
	wantNoText(t, with.Text(), "<tool-search>")
}
