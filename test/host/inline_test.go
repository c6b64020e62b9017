package host_test

import (
	"slices"
	"testing"

	. "dsh-tool-search/test/harness"
)

const inline = `{"delivery":"inline"}`

func TestAnInlineLoadKeepsTheCacheThroughARestart(t *testing.T) {
	host, agent := office(t, Options{Model: Pro})
	turn := agent.Run(longPrompt, search("weather forecast").And("tool_call", `{"name":"`+forecast+`"}`), callThrough(forecast, `{"text":"Oslo"}`))
	wantText(t, turn.Results[0].Text, `"parameters":{"type":"object"`, "with tool_call")
	wantError(t, turn.Results[1], "TOOL_NOT_ADVERTISED")
	wantText(t, turn.Results[2].Text, forecast+` ran with {"text":"Oslo"}`)

	host.Restart()
	agent.Resume()
	resumed := agent.Run("Go on.", callThrough(forecast, nil).And("tool_call", `{"name":"`+sendMail+`"}`), callThrough(sendMail, nil))
	wantError(t, resumed.Results[1], "TOOL_NOT_LOADED")
	wantNames(t, "runs", host.Ran(), forecast, sendMail)
	wantCacheKept(t, turn.Requests[0], resumed.Last())

	agent.Compact()
	wantDeclared(t, agent.Run("Again.").Last(), forecast, sendMail)
}

func TestAutoFollowsAChangeOfModel(t *testing.T) {
	host, agent := office(t, Options{})
	if agent.Run(longPrompt).Last().Declares("tool_call") {
		t.Fatal("tool_call on a route that keeps its cache")
	}
	agent.SetModel(Pro)
	awaitPlan(t, host, agent, "tool_call")
	onPro := agent.Run("Go on.", showState, load(forecast), callThrough(forecast, nil))
	wantSameTools(t, onPro.Requests[0], onPro.Last())
	wantDeclared(t, onPro.Last())
	wantRan(t, onPro.Results[2])
	agent.SetModel(Flash)
	back := agent.Run("And back.", load(sendMail)).Last()
	if wantDeclared(t, back, forecast, sendMail); !back.Declares("tool_call") {
		t.Fatal("tool_call left within its cycle")
	}
}

func TestTheInnerCallMeetsHostPolicyOnceUnderItsOwnName(t *testing.T) {
	host, agent := office(t, Options{Config: inline})
	agent.Run("Go.", load(sendMail, readMail, forecast))
	host.SetPolicy(Policy{Ask: []string{sendMail}, Reject: []string{readMail}, Guard: []string{forecast}})
	turn := agent.Run("Go on.", callThrough(sendMail, nil), callThrough(readMail, nil), callThrough(forecast, nil))
	wantError(t, turn.Results[1], `rejected tool "`+readMail)
	wantError(t, turn.Results[2])
	wantNames(t, "runs", host.Ran(), sendMail)
	seen := host.PolicyLog()
	wantNames(t, "approvals", seen.Approval, sendMail, readMail)
	wantNames(t, "pre-execute", slices.DeleteFunc(seen.PreExecute, func(name string) bool { return name == "tool_call" }), sendMail, readMail, forecast)
}

func TestAnInlineResultArrivesWhole(t *testing.T) {
	for way, call := range map[string]func(string, any) Response{"through tool_call": callThrough, "by name": Call} {
		t.Run(way, func(t *testing.T) {
			const image = "mcp__everything__get-tiny-image"
			host, agent := office(t, Options{Config: inline, Servers: []string{Everything}, Tools: []Tool{
				{Name: "broken", Fail: "out of paper"}, {Name: "slow", Hang: true, TimeoutMs: 50}, {Name: "stuck", Hang: true},
				{Name: "chatty", Context: "A further thought."}, {Name: "final", ConcludeTurn: true},
			}})
			if way == "by name" && fixesTools(host) {
				host.SetPolicy(Policy{Ask: []string{"chatty"}})
				turn := agent.Run("Go.", load("chatty"), Call("chatty", nil))
				wantError(t, turn.Results[1], "TOOL_NOT_ADVERTISED", `tool_call {"name":"chatty","arguments":`)
				wantNames(t, "approvals", host.PolicyLog().Approval)
				wantSameTools(t, turn.Requests[0], turn.Last())
				return
			}
			turn := agent.Run("Go.", load(image, "broken", "slow", "stuck", "chatty", "final"),
				call(image, nil), call("broken", nil), call("slow", nil), call("chatty", nil), call("final", nil))
			if len(turn.Results[1].Images) != 1 {
				t.Fatalf("no image in %+v", turn.Results[1])
			}
			if wantError(t, turn.Results[2]); turn.Results[2].Text != "Error: out of paper" {
				t.Fatal(turn.Results[2].Text)
			}
			wantError(t, turn.Results[3], "timed out")
			wantText(t, turn.Last().Text(), "A further thought.")
			if len(turn.Requests) != 6 {
				t.Fatalf("the turn went on for %d requests", len(turn.Requests))
			}
			wantSameTools(t, turn.Requests[0], turn.Last())

			wait := agent.Begin("Go on.", call("stuck", nil))
			Eventually(t, "the call", func() bool { return slices.Contains(host.Ran(), "stuck") })
			agent.Cancel()
			if runs := host.Runs(); wait().End != "aborted" || len(runs) != 5 {
				t.Fatalf("%+v", runs)
			}
			wantSameTools(t, turn.Requests[0], agent.Run("And on.").Last())
		})
	}
}

func TestAnOpenMaskLetsNothingElseThrough(t *testing.T) {
	slow := Tool{Name: "slow", Hang: true, ConcurrencySafe: true}
	host, agent := office(t, Options{Config: inline, Tools: []Tool{slow}})
	turn := agent.Run("Go.", load("slow", forecast), callThrough(forecast, nil).And(sendMail, nil).And("tool_load", `{"names":"`+readMail+`"}`).And(readMail, nil))
	wantError(t, turn.Results[2], "TOOL_NOT_LOADED")
	wantError(t, turn.Results[4], "TOOL_NOT_ADVERTISED")

	wait := agent.Begin("Go on.", callThrough("slow", nil))
	Eventually(t, "the call", func() bool { return slices.Contains(host.Ran(), "slow") })
	other := host.NewAgent().Run("Meanwhile.", Call(forecast, nil).And("tool_call", `{"name":"slow"}`))
	agent.Cancel()
	wait()
	wantDeclared(t, other.Last())
	wantNames(t, "runs", host.Ran(), forecast, "slow")
}

func TestAnInlineDefinitionSurvivesAnAutomaticCompaction(t *testing.T) {
	_, agent := office(t, Options{Model: Pro, AutoCompact: true})
	before := agent.Run(longPrompt, load(forecast)).Last()
	turn := agent.Run(hugePrompt, Call("tool_list", nil), callThrough(forecast, nil))
	if len(turn.Summaries) == 0 {
		t.Fatal("nothing was compacted")
	}
	for _, request := range turn.Requests {
		wantText(t, string(request.Body), "Get the weather forecast for a city.")
		wantSameTools(t, before, request)
	}
	wantRan(t, turn.Results[1])
}
