package host_test

import (
	"os"
	"strings"
	"testing"

	. "dsh-tool-search/test/harness"
)

func TestDeclarationsAreFrozen(t *testing.T) {
	for _, model := range []string{Flash, Pro} {
		t.Run(model, func(t *testing.T) {
			host, agent := office(t, Options{Model: model, Config: `{"delivery":"native"}`})
			turn := agent.Run("Go.", load(forecast), load(sendMail), load(createEvent))
			wantAdded(t, host, turn.Requests[0], turn.Last(), forecast, sendMail, createEvent)

			host.Register(tool(forecast, "Reworded."))
			host.Drop(sendMail)
			changed := agent.Run("Go on.", load(forecast).And(sendMail, nil).And(forecast, nil), showState)
			if fixesTools(host) {
				wantDeclared(t, changed.Requests[0], forecast, createEvent)
				wantText(t, changed.Requests[0].Tool(forecast).Description, "Reworded.")
				wantText(t, changed.Results[0].Text, "already_loaded")
			} else {
				wantCacheKept(t, turn.Last(), changed.Last())
				wantError(t, changed.Results[0], "COMPACTION_REQUIRED")
				wantText(t, changed.Results[3].Text, "changed (1): "+forecast)
			}
			wantError(t, changed.Results[1], "TOOL_UNAVAILABLE", "no longer has")
			wantRan(t, changed.Results[2])
			wantText(t, changed.Results[3].Text, "dropped by the host (1): "+sendMail)

			host.Options.Tools = []Tool{tool(forecast, "Reworded again."), tool(createEvent, "Reworded too.")}
			host.Restart()
			agent.Resume()
			resumed := agent.Run(longPrompt, After(func() { host.Register(officeTools()[0]) }, Call(sendMail, nil).And(forecast, nil)), Call(sendMail, nil))
			if !fixesTools(host) {
				wantCacheKept(t, changed.Last(), resumed.Last())
				wantRan(t, resumed.Results[0])
			}
			wantRan(t, resumed.Results[2])

			agent.Compact()
			wantText(t, agent.Run("Again.").Last().Tool(forecast).Description, "Reworded again.")
		})
	}
}

func TestALateServerIsAnnouncedAndHidden(t *testing.T) {
	host, agent := office(t, Options{Config: `{"alwaysVisible":["pinned"]}`})
	const late = "mcp__bank__get_balance"
	turn := agent.Run("Go.",
		After(func() {
			host.Register(tool(late, "Show the balance of an account."), tool("mcp__bank__wire_money", ""))
		}, Call(late, nil)),
		Call(late, nil))
	wantError(t, turn.Results[0], "TOOL_NOT_LOADED")
	wantAdded(t, host, turn.Requests[0], turn.Requests[1], late)
	wantText(t, turn.Requests[1].Text(), "bank (2): get_balance")
	wantRan(t, turn.Results[1])

	host.Register(tool("mcp__idle__arrival", "Comes between turns."), tool("pinned", "Is wanted from the start."))
	awaitPlan(t, host, agent, "pinned")
	next := agent.Run("Go on.", Call("pinned", nil))
	wantDeclared(t, next.Requests[0], late)
	wantRan(t, next.Results[0])
}

func TestOnlyWhatChangedIsSentToTheSidecar(t *testing.T) {
	t.Parallel()
	home := InstalledHome(t, Headless)
	home.ReplaceSidecar(`/usr/bin/tee "$0.input" | "$0.real" "$@"`)
	host := Start(t, Options{Home: home, Tools: widgets(1000)})
	agent := host.NewAgent()
	loaded := agent.Run("Go.", load("mcp__factory__widget_0500")).Last()

	before := host.ToolChanges()
	resync := agent.Run("Go on.", After(func() { host.Register(widgets(1000)...) }, Call("mcp__factory__widget_0500", nil)))
	if fixesTools(host) {
		wantError(t, resync.Results[0], "unknown tool")
	} else {
		wantRan(t, resync.Results[0])
	}
	wantCacheKept(t, loaded, resync.Last())
	// A rescan changes the mask four times, and the resync itself fires 2,000 events.
	rescans := 1
	if host.Generation() == "0.2.3" {
		rescans += 1 + len(resync.Requests)
	}
	if ours := host.ToolChanges() - before - 2000; ours > 4*rescans {
		t.Fatalf("a resync cost %d changes of the mask", ours)
	}

	host.Register(tool(forecast, "Get the weather forecast."))
	wantText(t, host.NewAgent().Run("Go.", search("forecast")).Results[0].Text, forecast+" [loaded]")
	host.Stop()
	input, err := os.ReadFile(home.SidecarPath() + ".input")
	if err != nil {
		t.Fatal(err)
	}
	if sent := strings.Count(string(input), "widget_0007"); sent != 1 {
		t.Fatalf("an unchanged tool was sent %d times", sent)
	}
}
