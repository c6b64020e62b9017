package host_test

import (
	"strings"
	"testing"

	. "dsh-tool-search/test/harness"
)

func TestOnProEachDefinitionIsSentOnce(t *testing.T) {
	tools := append(widgets(160), tool("mcp__sheet__format", strings.Repeat("A rule. ", 2000)))
	var loads []Step
	var batch []string
	definitions := len(tools[160].Description)
	for i := range tools[:160] {
		tools[i].Description = strings.Repeat("Mind the widget. ", 44)
		definitions += len(tools[i].Name) + len(tools[i].Description) + len(tools[i].Parameters)
		if batch = append(batch, tools[i].Name); len(batch) == 20 {
			loads, batch = append(loads, load(batch...)), nil
		}
	}
	_, agent := office(t, Options{Model: Pro, Tools: tools})
	turn := agent.Run(longPrompt, append(loads, load(tools[160].Name), callThrough(tools[160].Name, nil))...)
	wantCacheKept(t, turn.Requests[0], turn.Last())
	wantRan(t, turn.Results[9])
	if growth := len(turn.Last().Body) - len(turn.Requests[0].Body); growth*10 > definitions*13 {
		t.Fatalf("%d bytes of definitions grew the request by %d", definitions, growth)
	}
}

// wantDeferred checks that a load was added at the end of the prompt, where it keeps the cache.
func wantDeferred(t *testing.T, turn Turn, name string) {
	t.Helper()
	if last := turn.Last(); !last.Tool(name).Deferred {
		t.Fatalf("%s was put at the head of the prompt: %s", name, last.Tool(name).Raw)
	}
}

func TestOnFlashALoadKeepsTheCacheAfterAnyCompaction(t *testing.T) {
	host, agent := office(t, Options{AutoCompact: true})
	agent.Run(longPrompt, load(forecast), Call(forecast, nil))
	agent.Compact()
	wantDeferred(t, agent.Fork().Run("Go on.", load(sendMail)), sendMail)
	agent.Dispose()
	agent.Resume()
	wantDeferred(t, agent.Run("Go on.", load(sendMail)), sendMail)

	if err := host.SetConfig(alwaysHiding(`{"budgets":{"maxActiveTools":3}}`)); err != nil {
		t.Fatal(err)
	}
	budgeted := host.NewAgent()
	budgeted.Run("Go.", load(sendMail))
	budgeted.Run(hugePrompt, Say(longPrompt[:1000]))
	hiding := budgeted.Run("Go on.", showState, showState)
	wantDeclared(t, hiding.Last())
	wantDeferred(t, budgeted.Run("And on.", load(sendMail)), sendMail)
}
