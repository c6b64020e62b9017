package host_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	. "dsh-tool-search/test/harness"
)

func TestCallDoesWhatACallByNameDoes(t *testing.T) {
	var choices []string
	for i := range 5000 {
		choices = append(choices, fmt.Sprint("choice", i))
	}
	enum, _ := json.Marshal(choices)
	strict := json.RawMessage(`{"type":"object","required":["n"],"properties":{"n":{"type":"integer"},"word":{"pattern":"^\\w+$"},
		"maybe":{"type":"string","nullable":true},"either":{"oneOf":[{},{}]},"tags":{"type":"array","enum":["a"]}}}`)
	host, agent := office(t, Options{Config: inline, Tools: []Tool{
		{Name: "lenient", Parameters: strict, Meta: Row{"rows": 3}},
		{Name: "picky", Parameters: strict, Fail: "not a number"},
		{Name: "vast", Parameters: json.RawMessage(`{"properties":{"all":{"items":{"enum":` + string(enum) + `}}}}`), Fail: "no such choice"},
	}})
	const loose = `{"n":"5","word":"天气","maybe":null,"either":1,"tags":["a"]}`
	turn := agent.Run("Go.", load("lenient", "picky", "vast"),
		Call("tool_call", `{"name":"lenient","arguments":`+loose+`}`).
			And("tool_call", `{"name":"lenient","arguments":{},"n":1}`).
			And("tool_call", `{"name":"lenient","arguments":{"n":1},"n":2}`).
			And("tool_call", `{"name":"lenient"}`).
			And("tool_call", `{"name":"picky","args":{"n":"five"}}`).
			And("tool_call", Row{"name": "vast", "all": slices.Repeat([]string{"none"}, 1000)}))
	wantText(t, turn.Results[1].Text, "ran with "+loose)
	wantText(t, turn.Results[2].Text, `ran with {"n":1}`)
	wantError(t, turn.Results[3], "given twice")
	wantError(t, turn.Results[4], "missing: n")
	wantError(t, turn.Results[5], "not a number", "/n: expected integer", `"required":["n"]`)
	wantError(t, turn.Results[6], "no such choice")
	wantNames(t, "runs", host.Ran(), "lenient", "lenient", "picky", "vast")
	wantText(t, string(agent.Events("tool/result")[1].Data), `"inner":{"rows":3}`)

	loop := agent.Run("Go on.", slices.Repeat([]Step{callThrough("lenient", Row{"n": 1})}, 5)...)
	if reminders := strings.Count(string(loop.Last().Body), "You are repeating"); reminders != 2 {
		t.Fatalf("%d reminders", reminders)
	}
	searches := agent.Run("And on.", search("knit a scarf"), search("weave a rug"), search("sew a button"))
	wantText(t, searches.Results[2].Text, "Stop searching")
}
