package host_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	. "dsh-tool-search/test/harness"
)

func TestAKilledSidecarIsReplayed(t *testing.T) {
	host, agent := office(t, Options{Model: Pro})
	kill := func() { host.KillSidecar() }
	turn := agent.Run("Go.", load(forecast), After(kill, load(sendMail).And(sendMail, nil)), After(kill, Call(forecast, nil).And(sendMail, nil)))
	wantError(t, turn.Results[2], "TOOL_NOT_ADVERTISED")
	wantNames(t, "runs", host.Ran(), forecast, sendMail)
	wantAdded(t, host, turn.Requests[0], turn.Last(), forecast, sendMail)
	wantNames(t, "set", records(t, agent)[1].Set, sendMail, forecast)
}

func TestAHungSidecarIsReplaced(t *testing.T) {
	host, agent := office(t, Options{})
	var hung int
	turn := agent.Run("Go.", load(forecast), After(func() { hung = host.FreezeSidecar() }, load(sendMail)))
	wantDeclared(t, turn.Last(), forecast, sendMail)
	wantText(t, host.Stderr(), "silent for 5 seconds")
	WaitGone(t, hung)
}

func TestACancelledCallSelectsNothing(t *testing.T) {
	host, agent := office(t, Options{})
	var hung int
	wait := agent.Begin("Go.", After(func() { hung = host.FreezeSidecar() }, load(forecast)))
	Eventually(t, "the call", func() bool { return len(agent.Events("tool/call")) > 0 })
	agent.Cancel()
	// The sidecar is still frozen, so the turn didn't wait for its answer or for the silence limit.
	if turn := wait(); turn.End != "aborted" || !Alive(hung) {
		t.Fatalf("ended as %q", turn.End)
	}
	host.KillSidecar()
	turn := agent.Run("Again.", showState)
	wantDeclared(t, turn.Last())
	wantText(t, turn.Results[0].Text, "selected (0)")
}

func TestWhileTheSidecarIsDownRequestsKeepTheirTools(t *testing.T) {
	for name, script := range map[string]string{"dies": `exit 3`, "babbles": `echo junk; exec "$0.real" "$@"`} {
		t.Run(name, func(t *testing.T) {
			host, agent := office(t, Options{Model: Pro})
			before := agent.Run("Go.", load(sendMail), load(createEvent)).Last()
			sidecar := host.SidecarPID()
			host.Home.ReplaceSidecar(script)
			if process, err := os.FindProcess(sidecar); err != nil || process.Kill() != nil {
				t.Fatal("couldn't kill the sidecar", err)
			}
			host.Register(tool("mcp__late__arrival", "Comes during the outage."))
			turn := agent.Run("Go on.", load(forecast), Call(sendMail, nil).And(readMail, nil))
			wantCacheKept(t, before, turn.Last())
			wantError(t, turn.Results[0], "tool_load is unavailable for now: the sidecar")
			wantRan(t, turn.Results[1])
			wantError(t, turn.Results[2], "TOOL_NOT_LOADED")

			_ = host.SetConfig(alwaysHiding(`{"maxResult":3}`))
			host.Home.RestoreSidecar()
			host.WaitStderr("the new settings were not applied")
			Eventually(t, "a load to work", func() bool { return !agent.Run("Again.", load(forecast)).Results[0].IsError })
			wantAdded(t, host, before, agent.Run("Done?").Last(), forecast)
		})
	}
}

func TestWithoutASidecarTheAgentRunsOn(t *testing.T) {
	const otherVersion = `read line; echo '{"jsonrpc":"2.0","id":1,"result":{"version":"9.9.9"}}'; read line`
	for want, spoil := range map[string]func(*Home){
		"is missing":    func(home *Home) { home.RemoveSidecar() },
		"version 9.9.9": func(home *Home) { home.ReplaceSidecar(otherVersion) },
	} {
		t.Run(want, func(t *testing.T) {
			home := InstalledHome(t, Headless)
			spoil(home)
			host, agent := office(t, Options{Home: home})
			turn := agent.Run("Go.", Call(forecast, nil))
			wantDeclared(t, turn.Last(), sendMail, readMail, createEvent, forecast)
			if wantText(t, host.Stderr(), want); strings.Count(host.Stderr(), "dsh-tool-search: ") != 1 || turn.Last().Declares("tool_search") {
				t.Fatal(host.Stderr())
			}
		})
	}
}

func TestTheSidecarGetsNoEnvironment(t *testing.T) {
	host, _ := office(t, Options{})
	environment, err := os.ReadFile(fmt.Sprintf("/proc/%d/environ", host.SidecarPID()))
	if err != nil {
		t.Skip("needs /proc")
	}
	if len(environment) > 0 {
		t.Fatalf("%q", environment)
	}
}
