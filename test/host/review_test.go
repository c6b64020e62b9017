package host_test

import (
	"testing"

	. "dsh-tool-search/test/harness"
)

// The host's reviewer denies a call of a tool that the request didn't declare.
func TestUnderAutomaticReviewALoadedToolStillRuns(t *testing.T) {
	host, agent := office(t, Options{Model: Pro, Patch: []Row{Insert("auto-review", "@deepseek-ai/dsh-experimental-auto-review", nil)}})
	agent.Run(longPrompt, load(sendMail))
	if result := agent.Command("/permission auto"); result.Kind != "success" {
		t.Fatalf("%+v", result)
	}
	allow := Say(`{"risk":"low","decision":"allow"}`)
	host.Model.ScriptNext(allow, allow, allow)
	agent.Run("Go on.", load(forecast), Call(forecast, nil).And(sendMail, nil))
	wantNames(t, "runs", host.Ran(), forecast, sendMail)
}
