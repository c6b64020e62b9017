package main

import (
	"encoding/json"
	"strings"
	"testing"

	"dsh-tool-search/test/harness"
)

const (
	read     = `{"name":"read"}`
	added    = `{"name":"mcp__mail__send"}`
	deferred = `{"name":"mcp__mail__send","defer_loading":true}`
	addition = `{"role":"user","content":[{"type":"tool_addition","tool":{"name":"mcp__mail__send"}}]}`
)

var history = `{"role":"user","content":[{"type":"text","text":"` + strings.Repeat("x", 10_000) + `"}]}`

func sent(t *testing.T, tools, messages string) *harness.Request {
	t.Helper()
	request := &harness.Request{Body: []byte(`{"system":"Be brief.","tools":[` + tools + `],"messages":[` + messages + `]}`)}
	if err := json.Unmarshal(request.Body, request); err != nil {
		t.Fatal(err)
	}
	return request
}

func TestOnlyAChangedPrefixIsBilledAgain(t *testing.T) {
	first := sent(t, read, history)
	for name, c := range map[string]struct {
		second           *harness.Request
		uncached, missed int
	}{
		"the same request": {first, 0, 0},
		"a deferred tool":  {sent(t, read+","+deferred, history+","+addition), len(addition) + len(deferred), 0},
		"a declared tool":  {sent(t, read+","+added, history), len(added) + len(history), len(history)},
	} {
		second := price([]*harness.Request{first, c.second}, nil, task{}).plus(price([]*harness.Request{first}, nil, task{}), -1)
		uncached := 0.0
		for _, charge := range second {
			uncached += charge.uncached
		}
		// Two different pieces may start with the same bracket and quote.
		if slack := float64(c.uncached) - uncached; slack < 0 || slack > 2 || second[cacheMisses].uncached != float64(c.missed) {
			t.Errorf("%s: %v bytes uncached and %v missed, want %d and %d", name, uncached, second[cacheMisses].uncached, c.uncached, c.missed)
		}
	}
}
