package windows_test

import (
	"slices"
	"strings"
	"testing"

	. "dsh-tool-search/test/harness"
)

var (
	searchWeather = Call("tool_search", `{"query": "天气预报"}`)
	loadMail      = Call("tool_load", Row{"names": []string{sendMail}})
)

// wantDeclared checks which of the fixture tools a request declares.
func wantDeclared(t *testing.T, request *Request, want ...string) {
	t.Helper()
	for _, name := range []string{sendMail, forecast} {
		if request.Declares(name) != slices.Contains(want, name) {
			t.Fatalf("the request declares %v, want %v of the fixture tools", request.ToolNames(), want)
		}
	}
}

func TestSearchLoadAndCall(t *testing.T) {
	turn := start(t, Flash).NewAgent().Run("Go.",
		Call(forecast, nil), searchWeather, Call(forecast, `{"city":"北京"}`), loadMail, Call(sendMail, nil))
	wantDeclared(t, turn.Requests[0])
	wantText(t, turn.Results[0].Text, "TOOL_NOT_LOADED")
	wantDeclared(t, turn.Requests[2], forecast)
	wantText(t, turn.Results[2].Text, forecast+` ran with {"city":"北京"}`)
	wantText(t, turn.Results[4].Text, sendMail+" ran with")
}

func TestAnInlineLoadRunsThroughToolCall(t *testing.T) {
	// A load goes inline once the history is too long to bill again.
	turn := start(t, Pro).NewAgent().Run(strings.Repeat("Please keep all of this in mind. ", 600),
		searchWeather, Call("tool_call", Row{"name": forecast, "arguments": Row{"city": "北京"}}))
	wantText(t, turn.Results[0].Text, "查询天气预报。")
	wantText(t, turn.Results[1].Text, forecast+` ran with {"city":"北京"}`)
	wantDeclared(t, turn.Last())
}

func TestAKilledSidecarIsReplayed(t *testing.T) {
	host := start(t, Flash)
	turn := host.NewAgent().Run("Go.",
		searchWeather, After(func() { host.KillSidecar() }, loadMail), Call(forecast, nil).And(sendMail, nil))
	wantDeclared(t, turn.Last(), forecast, sendMail)
	if ran := host.Ran(); !slices.Equal(ran, []string{forecast, sendMail}) {
		t.Errorf("ran %v after the sidecar was killed\n%s", ran, host.Stderr())
	}
}

func TestASessionResumesAfterARestart(t *testing.T) {
	host := start(t, Flash)
	agent := host.NewAgent()
	agent.Run("Go.", searchWeather)
	host.Restart()
	agent.Resume()
	turn := agent.Run("Go on.", Call(forecast, nil))
	wantDeclared(t, turn.Requests[0], forecast)
	wantText(t, turn.Results[0].Text, forecast+" ran with")
}

func TestALaterSessionStartsWithTheStoredHabits(t *testing.T) {
	host := start(t, Flash)
	// A habit takes two sessions, and the second writes over the file of the first.
	for range 2 {
		agent := host.NewAgent()
		wantDeclared(t, agent.Run("Go.", searchWeather, Call(forecast, nil)).Requests[0])
		agent.Command("/tools") // It waits for the store's writes.
	}
	host.Restart()
	wantDeclared(t, host.NewAgent().Run("Go.").Requests[0], forecast)
}

func TestTheSidecarEndsWithTheHost(t *testing.T) {
	host := start(t, Flash)
	for _, end := range []func(){host.Stop, host.Kill} {
		host.Restart()
		host.NewAgent().Run("Go.", searchWeather)
		sidecar := host.SidecarPID()
		end()
		WaitGone(t, sidecar)
	}
}
