package host_test

import (
	"testing"

	. "dsh-tool-search/test/harness"
)

func TestABadSettingFailsTheLoadAndLeavesNoChild(t *testing.T) {
	host, agent := office(t, Options{Config: `{"maxResult":3}`})
	host.WaitStderr("maxResult: unknown key (set to 3); did you mean maxResults?")
	wantDeclared(t, agent.Run("Go.").Last(), sendMail, readMail, createEvent, forecast)
	if children := host.Sidecars(); len(children) > 0 {
		t.Fatal(children)
	}
}

func TestSettingsAddAtOnceAndRemoveInTheNextCycle(t *testing.T) {
	host, agent := office(t, Options{Model: Pro, Config: `{"alwaysVisible":["` + sendMail + `"]}`})
	first := agent.Run(longPrompt).Last()
	sidecar := host.SidecarPID()
	if err := host.SetConfig(alwaysHiding(`{"alwaysVisible":["*_event"],"locale":"zh"}`)); err != nil {
		t.Fatal(err)
	}
	awaitPlan(t, host, agent, createEvent)
	turn := agent.Run("Go.", Call(sendMail, nil).And("tool_list", nil))
	wantAdded(t, host, first, turn.Requests[0], createEvent)
	wantRan(t, turn.Results[0])
	wantText(t, turn.Results[1].Text, "个分类")

	agent.Compact()
	after := agent.Run("Again.").Last()
	wantDeclared(t, after, createEvent)
	wantText(t, after.Tool("tool_search").Description, "查找")

	_ = host.SetConfig(alwaysHiding(`{"maxResults":0}`))
	host.WaitStderr("the new settings were not applied")
	wantDeclared(t, host.NewAgent().Run("Go.").Last(), createEvent)
	if host.SidecarPID() != sidecar {
		t.Fatal("a change of settings restarted the sidecar")
	}
}

func TestABudgetRefusesOnTheHost(t *testing.T) {
	_, agent := office(t, Options{Config: `{"budgets":{"maxActiveTools":1}}`})
	turn := agent.Run("Go.", load(forecast), load(sendMail))
	wantError(t, turn.Results[1], "BUDGET_EXCEEDED")
	wantDeclared(t, turn.Last(), forecast)
}

func TestRequireTrustedEpoch(t *testing.T) {
	host, long := office(t, Options{Config: `{"requireTrustedEpoch":true}`})
	host.SetEnabled("tool-search", false)
	short := host.NewAgent()
	long.Run(longPrompt)
	short.Run("Hi.")
	host.SetEnabled("tool-search", true)
	host.NewAgent().Run("A new session isn't stopped.")

	for _, agent := range []*Agent{long, short} {
		stopped := agent.Try("Go.")
		if wantText(t, stopped.Error, "requireTrustedEpoch", "/compact"); len(stopped.Requests) > 0 {
			t.Fatal("a stopped session made a request")
		}
		if agent == short {
			host.Model.ScriptSummaries(Say(longPrompt))
		}
		agent.Command("/compact")
		wantDeclared(t, agent.Run(longPrompt).Last())
		agent.Run("And it isn't stopped again.")
	}
}
