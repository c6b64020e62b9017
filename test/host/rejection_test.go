package host_test

import (
	"testing"

	. "dsh-tool-search/test/harness"
)

func rejectDeclaring(host *Host, name, message string) {
	host.Model.RejectIf(func(request *Request) string {
		if request.Declares(name) {
			return message
		}
		return ""
	})
}

func TestARejectedDefinitionCostsNoSession(t *testing.T) {
	host, agent := office(t, Options{})
	rejectDeclaring(host, sendMail, "Invalid schema for function '"+sendMail+"'")
	turn := agent.Run(longPrompt, load(sendMail, forecast), callThrough(sendMail, nil).And(forecast, nil))
	wantNames(t, "runs", host.Ran(), sendMail, forecast)
	wantText(t, turn.Last().Text(), "provider rejected", sendMail+` {"description"`)
	wantText(t, agent.Command("/tools").Text, "Fault: the provider rejected a request", sendMail)

	host.Restart()
	agent.Resume()
	agent.Compact()
	if resumed := agent.Run("Go on.", callThrough(sendMail, nil)); len(resumed.Requests) != 2 {
		t.Fatalf("%d requests", len(resumed.Requests))
	}
	wantNames(t, "runs", host.Ran(), sendMail)

	parent := host.NewAgent()
	child := host.Model.ScriptNext(load(sendMail), callThrough(sendMail, nil), Say("It is sent."))
	delegated := parent.Run("Go.", delegate)
	wantRan(t, child.Results()[1])
	wantText(t, string(delegated.Last().Body), "It is sent.")
}

func TestACapOnToolsAndAnUnrelatedRejection(t *testing.T) {
	host, agent := office(t, Options{})
	limit := len(agent.Run("Go.", load(forecast)).Last().Tools)
	host.Model.RejectIf(func(request *Request) string {
		if len(request.Tools) > limit {
			return "array too long"
		}
		return ""
	})
	agent.Run("Go on.", load(sendMail), callThrough(sendMail, nil).And("tool_call", `{"name":"`+forecast+`"}`))
	if later := agent.Run("And on.", load(readMail), callThrough(readMail, nil)); len(later.Requests) != 3 {
		t.Fatalf("%d requests", len(later.Requests))
	}
	wantNames(t, "runs", host.Ran(), sendMail, forecast, readMail)

	other := host.NewAgent()
	host.Model.RejectIf(nil)
	before := other.Run("Go.", load(forecast)).Last()
	host.Model.RejectIf(func(*Request) string { return "the content was filtered" })
	if failed := other.Try("Go on."); failed.End != "error" || len(failed.Requests) != 1 {
		t.Fatalf("ended as %q after %d requests", failed.End, len(failed.Requests))
	}
	host.Model.RejectIf(nil)
	wantSameTools(t, before, other.Run("Again.").Last())

	rejectDeclaring(host, "tool_search", "bad request")
	grok := host.NewAgentOn("grok-4").Run("Go.", Call("dsh_tool_search", `{"query":"weather forecast"}`), Call(forecast, nil))
	if wantRan(t, grok.Results[1]); len(grok.Requests) != 3 {
		t.Fatalf("%d requests", len(grok.Requests))
	}
}
