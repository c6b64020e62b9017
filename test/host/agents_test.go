package host_test

import (
	"slices"
	"strings"
	"testing"

	. "dsh-tool-search/test/harness"
)

var delegate = Call("subagent", `{"description":"Help","prompt":"Help me."}`)

func TestConcurrentSessionsAreSeparate(t *testing.T) {
	host, first := office(t, Options{})
	second := host.NewAgent()
	var other Turn
	turn := first.Run("Go.", load(forecast), After(func() { other = second.Run("Go.", load(sendMail), Call(forecast, nil)) }, Call(sendMail, nil)))
	wantDeclared(t, turn.Requests[1], forecast)
	wantDeclared(t, other.Requests[1], sendMail)
	wantNames(t, "runs", host.Ran())
}

func TestASubagentHasItsOwnSet(t *testing.T) {
	host, agent := office(t, Options{})
	var child *Script
	turn := agent.Run("Go.", load(forecast), After(func() { child = host.Model.ScriptNext(load(sendMail), Call(sendMail, nil)) }, delegate))
	wantDeclared(t, child.Requests()[0])
	wantRan(t, child.Results()[1])
	wantDeclared(t, turn.Last(), forecast)
}

func TestAToolFilterStaysInForce(t *testing.T) {
	host, agent := office(t, Options{})
	// This host takes a toolFilter only from a saved subagent, and applies it just so.
	host.Eval(`ctx.on('agent/created', ({ agent }) => { agent.ctx.tools.restrict({ allow: args }) }, { prepend: true })`, []string{"read", forecast}, nil)
	child := host.Model.ScriptNext(
		search("send email").And("tool_list", `{"view":"available"}`).And("tool_load", `{"names":"send_emails"}`),
		search("forecast"), Call(forecast, nil))
	if turn := agent.Run("Go.", delegate); len(child.Results()) != 5 {
		t.Fatalf("%+v", turn.Results)
	}
	wantRan(t, child.Results()[4])
	last := child.Requests()[len(child.Requests())-1]
	wantText(t, last.Text(), "More tools are hidden (1)")
	wantNoText(t, string(last.Body), "mcp__mail", "mcp__calendar")
}

func TestAnotherPluginsMaskIsNotToldFromAbsence(t *testing.T) {
	_, agent := office(t, Options{})
	agent.Run("Go.", load(readMail))
	lift := agent.Deny(sendMail, readMail)
	const never = "mcp__mail__send_xmail"
	turn := agent.Run("Go on.", load(sendMail).And("tool_load", `{"names":["`+never+`"]}`).And(sendMail, nil).And(never, nil), showState)
	for _, pair := range [][]Result{turn.Results[0:2], turn.Results[2:4]} {
		if wantError(t, pair[0]); strings.ReplaceAll(pair[0].Text, sendMail, never) != pair[1].Text {
			t.Fatalf("told apart:\n%s\n%s", pair[0].Text, pair[1].Text)
		}
	}
	wantDeclared(t, turn.Last())
	wantNoText(t, turn.Results[4].Text, readMail)

	lift()
	again := agent.Run("And on.", load(sendMail), Call(sendMail, nil).And(readMail, nil))
	wantRan(t, again.Results[1])
	wantRan(t, again.Results[2])
}

func TestAnAgentsOwnToolsStayVisible(t *testing.T) {
	_, agent := office(t, Options{})
	agent.Register(tool("mine", "Belongs to one agent."))
	wantRan(t, agent.Run("Go.", Call("mine", nil)).Results[0])
}

func TestAForkStartsWithItsHistoryCutToItsCatalog(t *testing.T) {
	_, agent := office(t, Options{})
	agent.Run("Go.", load(forecast, sendMail))
	fork := agent.Fork()
	fork.Deny(sendMail)
	turn := fork.Run("Go on.", Call(forecast, nil), load(createEvent), showState)
	wantDeclared(t, turn.Requests[0], forecast)
	wantRan(t, turn.Results[0])
	wantNoText(t, turn.Results[2].Text, sendMail)
	wantDeclared(t, agent.Run("Meanwhile.").Last(), forecast, sendMail)
}

func TestAForkedSubagentKeepsItsParentsTools(t *testing.T) {
	host, agent := office(t, Options{})
	agent.Run("Go.", load(forecast))
	child := host.Model.ScriptNext(Call(forecast, nil))
	agent.Run("Go on.", Call("subagent_fork", `{"description":"Help","prompt":"Help me."}`))
	wantRan(t, child.Results()[0])
}

func TestPresetTools(t *testing.T) {
	host, standard := office(t, Options{Web: true, Config: `{"initialToolsEnabled":false}`})
	first := standard.Run("Go.").Last()
	wantDeclared(t, first)
	wantText(t, strings.Join(first.ToolNames(), " "), "glob", "subagent")

	switched := host.NewSession("standard")
	host.Call("agentPresets/select", map[string]string{"agentId": switched.ID, "agentPreset": "minimal"})
	switched.Settle()
	turn := switched.Run("Go.", search("forecast"), Call(forecast, nil))
	if names := turn.Requests[0].ToolNames(); slices.Contains(names, "glob") || !slices.Contains(names, "bash") {
		t.Fatal(names)
	}
	wantText(t, turn.Requests[0].Text(), "More tools are hidden")
	wantRan(t, turn.Results[1])

	coder := host.NewSession("standard")
	host.Call("agentPresets/select", map[string]string{"agentId": coder.ID, "agentPreset": "ptc"})
	coder.Settle()
	sdk := coder.Run("Go.").Last().System
	wantText(t, sdk, forecast)
	wantNoText(t, sdk, "tool_search")

	if err := host.SetConfig(alwaysHiding(`{"initialToolsEnabled":false,"alwaysAllowPresetTools":false}`)); err != nil {
		t.Fatal(err)
	}
	bare := host.NewSession("standard").Run("Go.", load("glob"))
	if bare.Requests[0].Declares("glob") || !bare.Last().Declares("glob") {
		t.Fatal(bare.Requests[0].ToolNames(), bare.Last().ToolNames())
	}
}

func TestAPluginThatRefreshesItsMaskAtEveryChangeSetsOffNoLoop(t *testing.T) {
	host, agent := office(t, Options{})
	host.Eval(`
		const agent = ctx.agents.get(args)
		let lift, busy
		globalThis.refreshes = 0
		globalThis.stopRefreshing = ctx.on('tools/change', () => {
			if (busy || globalThis.refreshes > 1000) return
			busy = true
			queueMicrotask(() => {
				globalThis.refreshes++
				lift?.()
				lift = agent.ctx.tools.restrict({ deny: ['`+readMail+`'] })
				busy = false
			})
		})`, agent.ID, nil)
	wantRan(t, agent.Run("Go.", load(forecast), Call(forecast, nil)).Results[1])
	var refreshes int
	if host.Eval(`globalThis.stopRefreshing(); return globalThis.refreshes`, nil, &refreshes); refreshes == 0 || refreshes > 100 {
		t.Fatalf("%d refreshes", refreshes)
	}
}
