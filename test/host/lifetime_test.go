package host_test

import (
	"slices"
	"testing"

	. "dsh-tool-search/test/harness"
)

func TestASessionOpensAfterUninstallAndKeepsWhatItCalledOnInstall(t *testing.T) {
	host, agent := office(t, Options{})
	agent.Run("Go.", load(forecast))
	host.Stop()
	host.Home.Uninstall()
	host.Boot()
	agent.Resume()
	bare := agent.Run("Without it.", Call(sendMail, nil))
	wantDeclared(t, bare.Last(), sendMail, readMail, createEvent, forecast)

	host.Stop()
	host.Home.Install()
	host.Boot()
	agent.Resume()
	turn := agent.Run("With it again.", Call(sendMail, nil))
	wantDeclared(t, turn.Requests[0], forecast, sendMail)
	wantRan(t, turn.Results[0])
}

func TestUnloadingLeavesNothingBehind(t *testing.T) {
	host, agent := office(t, Options{})
	const listeners = `return Object.values(ctx.events._hooks).reduce((sum, hooks) => sum + hooks.length, 0)`
	var counts [2]int
	for round := range counts {
		agent.Run("Go.", load(forecast))
		sidecar := host.SidecarPID()
		host.SetEnabled("tool-search", false)
		WaitGone(t, sidecar)
		turn := agent.Run("Without it.", Call(forecast, nil))
		wantDeclared(t, turn.Last(), sendMail, readMail, createEvent, forecast)
		if slices.Contains(agent.Tools(), "tool_search") {
			t.Fatal("an entry tool outlived the plugin")
		}
		host.Eval(listeners, nil, &counts[round])
		host.SetEnabled("tool-search", true)
	}
	if counts[0] != counts[1] || counts[0] == 0 {
		t.Fatalf("listeners after each unload: %v", counts)
	}
	wantDeclared(t, agent.Run("With it again.").Last(), forecast)
}

func TestLoadingInMidStepHonoursTheRequestThatWasSent(t *testing.T) {
	host, agent := office(t, Options{})
	host.SetEnabled("tool-search", false)
	turn := agent.Run("Go.", After(func() { host.SetEnabled("tool-search", true) }, Call(sendMail, nil)), Call(sendMail, nil))
	wantRan(t, turn.Results[0])
	if !fixesTools(host) {
		wantDeclared(t, turn.Requests[1], sendMail)
	}
	wantDeclared(t, turn.Last(), sendMail)
}

func TestInstallingIntoARunningWebHost(t *testing.T) {
	host, agent := office(t, Options{Web: true, NoPlugin: true})
	agent.Run("Go.", Call(sendMail, nil))
	host.Home.Install()
	Eventually(t, "the entry tools", func() bool { return slices.Contains(agent.Tools(), "tool_search") })
	wantDeclared(t, agent.Run("Go on.").Last(), sendMail)

	sidecar := host.SidecarPID()
	host.Home.Uninstall()
	WaitGone(t, sidecar)
	wantDeclared(t, agent.Run("And on.").Last(), sendMail, readMail, createEvent, forecast)
}
