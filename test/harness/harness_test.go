package harness_test

import (
	"net/http"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	. "dsh-tool-search/test/harness"
)

func TestMain(m *testing.M) {
	m.Run()
	RemoveScratch()
}

func equal[V any](t *testing.T, got, want V) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func contains(t *testing.T, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Errorf("no %q in %q", want, text)
	}
}

func TestFixtures(t *testing.T) {
	t.Parallel()
	host := Start(t, Options{NoPlugin: true, Sections: []Section{{Name: "tool:echo", Text: "Echo {{x}}."}}, Tools: []Tool{
		{Name: "echo", Context: "A note.", ConcurrencySafe: true},
		{Name: "broken", Fail: "out of order"},
		{Name: "slow", Hang: true, TimeoutMs: 1000},
		{Name: "last", ConcludeTurn: true},
	}})
	agent := host.NewAgent()

	turn := agent.Run("Go.", Call("echo", `{"a": 1}`).And("broken", nil), Call("slow", nil), Call("last", nil))
	equal(t, len(turn.Requests), 3)
	equal(t, turn.Results[0].Text, `echo ran with {"a":1}`)
	equal(t, []bool{turn.Results[0].IsError, turn.Results[1].IsError, turn.Results[2].IsError}, []bool{false, true, true})
	contains(t, turn.Last().System, "Echo {{x}}.")
	contains(t, turn.Last().Text(), "A note.")
	equal(t, host.Ran(), []string{"echo", "broken", "slow", "last"})
	equal(t, host.Runs()[2].Aborted, true)

	changes := host.ToolChanges()
	host.Register(Tool{Name: "echo", Description: "New."}, Tool{Name: "late"})
	host.Drop("slow")
	equal(t, host.ToolChanges()-changes, 4)
	agent.Register(Tool{Name: "own"})
	lift := agent.Deny("late")
	request := agent.Run("Again.").Last()
	equal(t, request.Tool("echo").Description, "New.")
	equal(t, []bool{request.Declares("own"), request.Declares("late"), request.Declares("slow")}, []bool{true, false, false})
	lift()
	equal(t, slices.Contains(agent.Tools(), "late"), true)

	host.SetPolicy(Policy{Ask: []string{"echo"}, Reject: []string{"late"}, Deny: []string{"last"}, Guard: []string{"broken"}, Block: []string{"own"}})
	turn = agent.Run("Ask.", Call("echo", nil).And("late", nil).And("last", nil).And("broken", nil).And("own", nil))
	for i, want := range []string{"echo ran", "rejected", "policy denied", "guard denied", "policy blocked"} {
		contains(t, turn.Results[i].Text, want)
	}
	equal(t, host.PolicyLog().Approval, []string{"echo", "late"})

	host.SetEnabled("tool-todo", false)
	equal(t, slices.Contains(host.Tools(), "todo_write"), false)
	host.SetEnabled("tool-todo", true)
	equal(t, slices.Contains(host.Tools(), "todo_write"), true)
}

func TestSessions(t *testing.T) {
	t.Parallel()
	host := Start(t, Options{NoPlugin: true, AutoCompact: true})
	agent := host.NewAgentOn(Pro)
	equal(t, agent.Run(strings.Repeat("Remember this. ", 200)).Last().Model, Pro)
	agent.SetModel(Flash)

	failed := agent.Try("Fail.", Fail(http.StatusBadRequest, "no luck"))
	equal(t, []string{failed.End, failed.Error, failed.Last().Model}, []string{"error", "no luck", Flash})
	equal(t, agent.Try("Wait.", After(agent.Cancel, Hang())).End, "aborted")

	child := host.Model.ScriptNext(Call("glob", `{"pattern": "*"}`))
	agent.Run("Delegate.", Call("subagent", `{"description": "Look around", "prompt": "Look."}`))
	equal(t, child.Results()[0].Name, "glob")
	contains(t, agent.Fork().Run("Branch.").Last().Text(), "Remember this.")

	agent.Dispose()
	agent.Resume()
	host.Restart()
	agent.Resume()
	host.Model.ScriptSummaries(Fail(http.StatusBadRequest, "no summary"), After(agent.Cancel, Hang()))
	equal(t, agent.Command("/compact").Kind, "error")
	equal(t, agent.Command("/compact").Kind, "error")
	agent.Compact()
	contains(t, agent.Run(strings.Repeat("Long. ", 15_000)).Last().Text(), "The work so far went well.")
	equal(t, len(agent.Run("Short.").Summaries), 1)
}

func TestServers(t *testing.T) {
	t.Parallel()
	host := Start(t, Options{NoPlugin: true, Servers: []string{Memory, Everything}})
	turn := host.NewAgent().Run("Go.",
		Call("mcp__everything__get-tiny-image", nil),
		Call("mcp__memory__create_entities", `{"entities": [{"name": "Oslo", "entityType": "city", "observations": []}]}`))
	equal(t, len(turn.Results[0].Images), 1)
	graph, err := os.ReadFile(host.Home.MemoryFile())
	equal(t, err, nil)
	contains(t, string(graph), "Oslo")

	children := host.Children()
	equal(t, len(children), 2)
	host.Stop()
	WaitGone(t, children...)
}

func TestCodeMode(t *testing.T) {
	t.Parallel()
	host := Start(t, Options{NoPlugin: true, CodeMode: true, Tools: []Tool{{Name: "echo"}}})
	turn := host.NewAgent().Run("Go.", Program("return await tools.echo({})"))
	equal(t, turn.Last().ToolNames(), []string{"run_code"})
	contains(t, turn.Results[0].Text, "echo ran with {}")
}

func TestWeb(t *testing.T) {
	t.Parallel()
	host := Start(t, Options{NoPlugin: true, Web: true})
	host.Register(Tool{Name: "echo"})
	equal(t, host.NewSession("standard").Run("Go.", Call("echo", nil)).Results[0].Text, "echo ran with {}")
	if _, err := host.Post("no/such", nil); err == nil {
		t.Error("an unknown method was answered")
	}
}
