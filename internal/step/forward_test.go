package step_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/entry"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
)

// withInlineTool is a session that has read the definition of a tool named t.
func withInlineTool(t *testing.T, schema string) *session {
	s := longOffice(t, "")
	s.put(catalog.Definition{Name: "t", Parameters: json.RawMessage(schema)})
	s.load("t")
	s.step()
	return s
}

const tableSchema = `{"type":"object","properties":{"table":{"type":"string"},"limit":{"type":"integer"},"input":{"type":"object"}}}`

func TestCallTakesThePlainMeaning(t *testing.T) {
	s := withInlineTool(t, tableSchema)
	const orders = `{"table":"orders"}`
	for envelope, want := range map[string]string{
		`{"name":"t","arguments":{"table":"orders"}}`:                                  orders,
		`{"name":"t","arguments":"{\"table\":\"orders\"}"}`:                            orders,
		`{"name":"t","arguments":{},"table":"orders"}`:                                 orders,
		`{"name":"t","table":"orders"}`:                                                orders,
		`{"tool":"t","args":{"table":"orders"}}`:                                       orders,
		`{"name":"t","parameters":{"table":"orders"},"arguments":null}`:                orders,
		`{"name":"t","arguments":{"name":"t","arguments":{"table":"orders"}}}`:         orders,
		`{"name":"t","arguments":{"arguments":{"table":"orders"}}}`:                    orders,
		`{"name":"tool_call","arguments":{"name":"t","arguments":{"table":"orders"}}}`: orders,
		`{"name":"t","arguments":{"table":"orders"},"table":"orders"}`:                 orders,
		`{"name":"t","arguments":{"limit":2},"table":"orders"}`:                        `{"limit":2,"table":"orders"}`,
		`{"name":"t","input":{"row":1}}`:                                               `{"input":{"row":1}}`,
		`{"name":"t","arguments":{"input":{"table":"x"}}}`:                             `{"input":{"table":"x"}}`,
		`{"name":"t","arguments":{"name":"other","args":{"a":1}}}`:                     `{"name":"other","args":{"a":1}}`,
		`{"name":"t","args":["-v"]}`:                                                   `{"args":["-v"]}`,
		`{"name":"t"}`:                                                                 `{}`,
	} {
		if answer := s.ask(names.ToolCall, envelope); answer.Run == nil || string(answer.Run.Arguments) != want {
			t.Errorf("%s: got %s %+v, want %s", envelope, text.JSON(answer.Run), answer.Refusal, want)
		}
	}
	for envelope, want := range map[string]string{
		`{"name":"t","arguments":{"table":"a"},"table":"b"}`:          "given twice",
		`{"name":"t","arguments":{"table":"a"},"args":{"table":"b"}}`: "given twice",
		`{"name":"t","input":{"table":"a"}}`:                          "could be one of the tool's arguments",
		`{"name":"t","arguments":[1]}`:                                "must be a JSON object",
		`{"name":"t","arguments":"{\"table\":"}`:                      "must be a JSON object",
		`{"name":"tool_load","arguments":{"names":"x"}}`:              "call it directly",
		`{}`: "name is missing",
	} {
		wantText(t, s.refused(events.InvalidArgs, names.ToolCall, envelope), want)
	}
}

func TestCallLeavesAllButAMissingKeyToTheTool(t *testing.T) {
	s := withInlineTool(t, `{"type":"object","required":["n","mode"],"properties":{"n":{"type":"integer"},"mode":{"default":"fast"}}}`)
	if answer := s.ask(names.ToolCall, `{"name":"t","arguments":{"n":"5"}}`); answer.Run == nil {
		t.Fatalf("%+v", answer.Refusal)
	}
	wantText(t, s.refused(events.InvalidArgs, names.ToolCall, `{"name":"t","arguments":{"mode":null}}`), "missing: n.", `"required":["n","mode"]`)
	wantText(t, entry.ExplainFailure(s.view(), "t", `{"n":"5","mode":1}`), "/n: expected integer", `"required":["n","mode"]`)
	if got := entry.ExplainFailure(s.view(), "t", `{"n":5,"mode":1}`); got != "" {
		t.Fatalf("sound arguments were blamed: %s", got)
	}
}

func TestACallOfAHiddenToolLoadsIt(t *testing.T) {
	for name, arguments := range map[string]string{forecast: ``, "get_forecast": ``, names.ToolCall: `{"name":"get_forecast"}`} {
		s := longOffice(t, "")
		wantText(t, s.refused(events.ToolNotLoaded, name, arguments), forecast, "loaded now")
		s.step()
		wantText(t, s.note, forecast+` {"description"`)
		if s.wantLoaded(forecast); s.ask(names.ToolCall, `{"name":"get_forecast","text":"x"}`).Run == nil {
			t.Fatalf("after a call of %s, the retry was refused", name)
		}
	}
	s := office(t, `{"budgets":{"maxActiveTools":1}}`)
	s.refused(events.ToolNotLoaded, forecast, "")
	wantText(t, s.refused(events.ToolNotLoaded, sendMail, ""), "maxActiveTools")
	s.step()
	s.wantLoaded(forecast)
	s.wantDeclared(forecast, true)
	wantText(t, s.refused(events.ToolNotAdvertised, "get_forecast", ""), "Call "+forecast)
}

func TestRepeatedCallsAreRemarkedOn(t *testing.T) {
	s := withInlineTool(t, tableSchema)
	var remarked []int
	for i := 1; i <= 9; i++ {
		arguments := []string{`"table":"a","limit":1`, `"limit":1,"table":"a"`}[i%2]
		if s.call(names.ToolCall, `{"name":"t","arguments":{`+arguments+`}}`).Run.Remark != "" {
			remarked = append(remarked, i)
		}
		s.step()
	}
	if fmt.Sprint(remarked) != "[3 5 8 9]" {
		t.Fatal(remarked)
	}
	s.run("bash")
	if s.call(names.ToolCall, `{"name":"t","table":"a","limit":1}`).Run.Remark != "" {
		t.Fatal("another call didn't end the loop")
	}
}
