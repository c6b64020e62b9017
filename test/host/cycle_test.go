package host_test

import (
	"strings"
	"testing"

	. "dsh-tool-search/test/harness"
)

func TestCompactKeepsTheToolsThatWereCalled(t *testing.T) {
	host, agent := office(t, Options{})
	agent.Run(longPrompt, load(forecast, sendMail), Call(forecast, nil))
	agent.Compact()
	turn := agent.Run("Again.", Call(forecast, nil).And(sendMail, nil), load(readMail))
	wantDeclared(t, turn.Requests[0], forecast)
	wantRan(t, turn.Results[0])
	wantError(t, turn.Results[1], "TOOL_NOT_LOADED")

	host.Restart()
	agent.Resume()
	wantCacheKept(t, turn.Last(), agent.Run("And again.").Last())
	wantNoText(t, host.Stderr(), "selection record")
}

func TestCompactionsThatEndNothing(t *testing.T) {
	host, agent := office(t, Options{})
	wantText(t, agent.Command("/compact").Text, "No compactable history")
	before := agent.Run(longPrompt, load(forecast)).Last()
	for name, summary := range map[string]Step{"failed": Fail(400, "no"), "cancelled": After(agent.Cancel, Hang())} {
		host.Model.ScriptSummaries(summary)
		if result := agent.Command("/compact"); result.Kind != "error" {
			t.Fatalf("%s: %+v", name, result)
		}
		wantCacheKept(t, before, agent.Run("Again.").Last())
	}
}

func TestAnAutomaticCompactionKeepsEveryTool(t *testing.T) {
	_, agent := office(t, Options{Model: Pro, AutoCompact: true, Config: `{"delivery":"native"}`})
	before := agent.Run("Go.", load(sendMail), load(createEvent)).Last()
	turn := agent.Run(hugePrompt, Call("tool_list", nil), Call("tool_list", `{"view":"loaded"}`), Call(sendMail, nil))
	if len(turn.Summaries) == 0 {
		t.Fatal("nothing was compacted")
	}
	for _, request := range turn.Requests {
		wantSameTools(t, before, request)
	}
	wantRan(t, turn.Results[2])
}

func TestUnderABudgetTheCarriedRequestIsStillHonoured(t *testing.T) {
	host, agent := office(t, Options{AutoCompact: true, Config: `{"budgets":{"maxActiveTools":3}}`})
	agent.Run("Go.", load(forecast, sendMail, readMail), Call(forecast, nil))
	agent.Run(hugePrompt, Say(longPrompt[:1000]))
	turn := agent.Run("Go on.", load(createEvent).And(sendMail, nil), showState, showState)
	if len(turn.Summaries) != 1 {
		t.Fatalf("%d compactions", len(turn.Summaries))
	}
	wantDeclared(t, turn.Requests[0], forecast, sendMail, readMail)
	wantNames(t, "runs", host.Ran(), forecast, sendMail)
	wantDeclared(t, turn.Last(), forecast, sendMail, createEvent)
}

func TestPruningEndsNoCycleAndItsDefinitionComesBack(t *testing.T) {
	wordy := tool("mcp__shop__order", "Place an order. "+strings.Repeat("Mind the stock. ", 200)+"Last rule.")
	bulky := Tool{Name: "mcp__shop__catalogue", Reply: strings.Repeat("An item. ", 3500)}
	host, agent := office(t, Options{
		Model: Pro, AutoCompact: true, Config: `{"delivery":"inline"}`, Tools: []Tool{wordy, bulky},
		Patch: []Row{Configure("tool-result-pruner", map[string]int{"thresholdChars": 1000, "headChars": 100, "tailChars": 10})},
	})
	read := callThrough(bulky.Name, nil)
	turn := agent.Run("Go.", load(wordy.Name, bulky.Name), read, read, read, callThrough(wordy.Name, nil))
	if len(agent.Events("compaction/prune")) == 0 || len(turn.Summaries) > 0 {
		t.Fatal("want pruning and no compaction")
	}
	for _, request := range turn.Requests[1:] {
		wantText(t, string(request.Body), "Last rule.")
		wantSameTools(t, turn.Requests[0], request)
	}
	wantText(t, turn.Last().Text(), "Last rule.")
	wantRan(t, turn.Results[4])
	wantNoText(t, host.Stderr(), "selection record")
}
