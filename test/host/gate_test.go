package host_test

import (
	"encoding/json"
	"strings"
	"testing"

	. "dsh-tool-search/test/harness"
)

func TestAHiddenToolIsFoundLoadedAndRun(t *testing.T) {
	host, agent := office(t, Options{})
	turn := agent.Run("Will it rain?", Call("tool_list", nil), search("weather forecast"), Call(forecast, nil))
	first := turn.Requests[0]
	wantDeclared(t, first)
	wantText(t, strings.Join(first.ToolNames(), " "), "bash", "read", "tool_search", "tool_list", "tool_load")
	wantText(t, first.Text(), "More tools are hidden (4)", "mail (2): read_inbox send_email")
	wantText(t, turn.Results[0].Text, "weather (1)")
	wantDeclared(t, turn.Requests[2], forecast)
	wantRan(t, turn.Results[2])
	if strings.Count(turn.Last().Text(), "More tools are hidden") != 1 {
		t.Fatal("a load sent the overview again")
	}
	got := records(t, agent)
	if len(got) != 1 || got[0].Version != 1 || got[0].Query != "weather forecast" || got[0].Added[0].Delivery != "native" {
		t.Fatalf("%+v", got)
	}
	wantNames(t, "set", got[0].Set, forecast)
	wantNoText(t, host.Stderr(), "tool-search")
}

func TestAHiddenToolIsRefusedBeforeAnyApproval(t *testing.T) {
	host, agent := office(t, Options{})
	host.SetPolicy(Policy{Ask: []string{sendMail}})
	turn := agent.Run("Mail it.", Call(sendMail, nil).And("tool_load", `{"names":"`+sendMail+`"}`).And(sendMail, nil))
	wantError(t, turn.Results[0], "TOOL_NOT_LOADED", "loaded now")
	wantError(t, turn.Results[2], "TOOL_NOT_ADVERTISED")
	wantNames(t, "approvals", host.PolicyLog().Approval)
	wantNames(t, "runs", host.Ran())

	wantRan(t, agent.Run("Now.", Call(sendMail, nil)).Results[0])
	wantNames(t, "approvals", host.PolicyLog().Approval, sendMail)
}

func TestLoadingGrantsNothing(t *testing.T) {
	host, agent := office(t, Options{})
	host.SetPolicy(Policy{Reject: []string{sendMail}, Guard: []string{forecast}})
	turn := agent.Run("Go.", load(sendMail, forecast), Call(sendMail, nil).And(forecast, nil))
	wantError(t, turn.Results[1], "rejected")
	wantError(t, turn.Results[2])
	wantNames(t, "runs", host.Ran())
}

func TestABlockedResultSelectsNothing(t *testing.T) {
	host, agent := office(t, Options{})
	host.SetPolicy(Policy{Block: []string{"tool_load"}})
	turn := agent.Run("Go.", load(forecast), load(sendMail).And(sendMail, nil))
	wantDeclared(t, turn.Requests[1])
	wantError(t, turn.Results[2], "TOOL_NOT_LOADED")
}

func TestParallelEntryCallsAllCount(t *testing.T) {
	_, agent := office(t, Options{})
	turn := agent.Run("Go.", load(sendMail).And("tool_search", `{"query":"forecast"}`).And("tool_load", `{"names":"`+createEvent+`"}`))
	wantDeclared(t, turn.Last(), sendMail, forecast, createEvent)
	wantNames(t, "set", records(t, agent)[2].Set, createEvent, sendMail, forecast)
}

func TestGuidanceLeavesAndReturnsWithItsTool(t *testing.T) {
	_, agent := office(t, Options{
		Config:   `{"alwaysVisible":["bash"],"respectAlwaysVisible":true}`,
		Sections: []Section{{Name: "mcp:mail", Text: "Sign every mail."}},
	})
	const glob, jobs = "Use the glob tool", "Track every background job"
	turn := agent.Run(longPrompt, load(sendMail, "glob", "job_list"), Call(sendMail, nil))
	wantText(t, turn.Requests[0].System, "exit code")
	wantText(t, turn.Results[0].Text, "Sign every mail.", glob, jobs)
	for _, request := range turn.Requests {
		wantNoText(t, request.System+request.Text(), "Sign every mail.", glob, jobs)
	}
	agent.Compact()
	after := agent.Run("Again.").Last()
	wantText(t, after.Text(), "Sign every mail.")
	wantNoText(t, string(after.Body), glob)
}

func TestOddToolsWorkOrAreRefusedAlone(t *testing.T) {
	host, agent := office(t, Options{Tools: []Tool{
		tool("mcp__odd__braces", "Zebra {{x}} \u2028 template."),
		tool("mcp__odd__{{y}}", "A name with braces."),
		tool("mcp__odd__long", "Giraffe. "+strings.Repeat("More. ", 34_000)),
		tool("mcp__odd__huge", strings.Repeat("x", 2<<20)),
		{Name: "mcp__odd__tree", Parameters: json.RawMessage(`{"type":"object","properties":{"child":{"$ref":"#"}}}`)},
	}})
	host.Eval(`
		let parameters = {}
		for (let i = 0; i < 20000; i++) parameters = { type: 'object', properties: { a: parameters } }
		const output = { schema: { type: 'string' }, render: () => [] }
		ctx.tools.register({ name: 'mcp__odd__deep', description: 'Deep.', parameters, output, execute: () => '' })`, nil, nil)
	turn := agent.Run("Go.",
		search("zebra").And("tool_search", `{"query":"giraffe"}`).And("tool_load", `{"names":"mcp__odd__tree"}`),
		search("mcp__odd__deep").And("tool_load", `{"names":"mcp__odd__deep"}`).And("tool_load", `{"names":"mcp__odd__huge"}`),
		Call("mcp__odd__braces", nil).And("mcp__odd__long", nil).And("mcp__odd__tree", nil))
	wantText(t, turn.Requests[0].Text(), "{{y}}")
	wantText(t, turn.Results[3].Text, "mcp__odd__deep [candidate]")
	wantError(t, turn.Results[4], "TOOL_UNAVAILABLE")
	wantError(t, turn.Results[5], "TOOL_UNAVAILABLE")
	for _, result := range turn.Results[6:] {
		wantRan(t, result)
	}
}
