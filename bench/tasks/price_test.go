package main

import (
	"encoding/json"
	"strings"
	"testing"

	"dsh-tool-search/internal/usage"
	"dsh-tool-search/test/harness"
)

const (
	read     = `{"name":"read"}`
	added    = `{"name":"mcp__mail__send"}`
	deferred = `{"name":"mcp__mail__send","defer_loading":true}`
	addition = `{"type":"tool_addition","tool":{"name":"mcp__mail__send"}}`
	overview = `{"type":"text","text":"<tool-search>mail (1): send</tool-search>"}`
)

var words = `{"type":"text","text":"` + strings.Repeat("x", 10_000) + `"}`

func sent(t *testing.T, tools string, blocks ...string) exchange {
	t.Helper()
	var request harness.Request
	body := `{"system":"Be brief.","tools":[` + tools + `],"messages":[{"role":"user","content":[` + strings.Join(blocks, ",") + `]}]}`
	if err := json.Unmarshal([]byte(body), &request); err != nil {
		t.Fatal(err)
	}
	return exchange{prompt: promptOf(&request)}
}

func uncachedBytes(c cache, requests ...exchange) int {
	return int(c.price(requests, harness.Flash).uncached * usage.BytesPerToken)
}

func TestOnlyAChangedPrefixIsBilledAgain(t *testing.T) {
	first := sent(t, read, words)
	for name, c := range map[string]struct {
		second exchange
		want   int
	}{
		"the same request": {first, 0},
		"a deferred tool":  {sent(t, read+","+deferred, words, addition), len(addition) + len(deferred)},
		"a declared tool":  {sent(t, read+","+added, words), len(added) + len(words)},
	} {
		if got := uncachedBytes(cache{}, first, c.second) - uncachedBytes(cache{}, first); got != c.want {
			t.Errorf("%s: %d bytes uncached, want %d", name, got, c.want)
		}
	}
}

func TestSessionsShareOnlyWhatPrecedesTheUsersWords(t *testing.T) {
	warm, request := cache{}, sent(t, read, overview, words, addition)
	uncachedBytes(warm, request)
	if got, want := uncachedBytes(warm, request), len(words)+len(addition); got != want {
		t.Errorf("%d bytes uncached, want %d", got, want)
	}
}
