package protocol

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"dsh-tool-search/internal/catalog"
)

const ping = `{"jsonrpc":"2.0","id":"last","method":"ping"}`

type reply struct {
	ID     json.RawMessage
	Method string
	Result json.RawMessage
	Error  struct {
		Code    int
		Message string
	}
}

// exchange serves the input, then a ping that must still be answered, and returns the replies before that.
func exchange(t *testing.T, limit int, logs io.Writer, input ...string) []reply {
	t.Helper()
	methods := newSidecar().methods()
	methods["ping"] = func(json.RawMessage) (any, error) { return empty{}, nil }
	methods["panic"] = func(params json.RawMessage) (any, error) { panic(string(params)) }
	var out bytes.Buffer
	if err := serve(newLineStream(strings.NewReader(strings.Join(append(input, ping), "\n")), &out, limit), methods, logs); err != nil {
		t.Fatal(err)
	}
	var replies []reply
	for line := range bytes.Lines(out.Bytes()) {
		var r reply
		if err := json.Unmarshal(line, &r); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		if r.Method == "" {
			replies = append(replies, r)
		}
	}
	if len(replies) == 0 || string(replies[len(replies)-1].ID) != `"last"` || replies[len(replies)-1].Result == nil {
		t.Fatalf("the next request wasn't served: %.500s", out.Bytes())
	}
	return replies[:len(replies)-1]
}

func request(method, params string) string {
	return `{"jsonrpc":"2.0","id":1,"method":"` + method + `","params":` + params + `}`
}

var initialize = request("initialize", `{"version":"`+Version+`"}`)

func TestAnOversizedMessageIsRefused(t *testing.T) {
	got := exchange(t, 100_000, io.Discard, request("ping", `"`+strings.Repeat("x", 300_000)+`"`))
	if len(got) != 1 || got[0].Error.Code != -32600 || !strings.Contains(got[0].Error.Message, "100000 bytes") {
		t.Fatalf("%+v", got)
	}
}

func TestAnAbsurdlyNestedMessageIsRefused(t *testing.T) {
	got := exchange(t, MaxMessageBytes, io.Discard, request("ping", strings.Repeat("[", 20_000)+strings.Repeat("]", 20_000)))
	if len(got) != 1 || got[0].Error.Code != -32700 {
		t.Fatalf("%+v", got)
	}
}

func TestAPanicFailsOneRequestAndLogsNoParams(t *testing.T) {
	var logs strings.Builder
	got := exchange(t, MaxMessageBytes, &logs, request("panic", `{"query":"private"}`))
	if got[0].Error.Code != -32603 || !strings.Contains(logs.String(), `"method":"panic"`) || strings.Contains(logs.String(), "private") {
		t.Fatalf("%+v\n%s", got, logs.String())
	}
}

func TestACatalogOverTheLimitIsRefused(t *testing.T) {
	var tools []string
	for i := range catalog.MaxTools {
		tools = append(tools, fmt.Sprintf(`{"name":"t%d","parameters":"{}"}`, i))
	}
	got := exchange(t, MaxMessageBytes, io.Discard, initialize,
		request("catalog/put", `{"id":"a","put":[`+strings.Join(tools, ",")+`]}`),
		request("catalog/put", `{"id":"b","base":"a","put":[{"name":"one more"}]}`),
		request("catalog/put", `{"id":"c","size":50001}`),
	)
	if got[1].Result == nil || got[2].Error.Code != CodeOverLimit || got[3].Error.Code != CodeOverLimit {
		t.Fatalf("%+v", got)
	}
}

func TestAChangedCatalogKeepsItsOtherTools(t *testing.T) {
	s := newSidecar()
	_, _ = s.initialize(initializeParams{Version: Version})
	_, _ = s.putCatalog(putCatalogParams{ID: "a", Put: []wireTool{{"kept", "", "{}"}, {"removed", "", "{}"}}})
	_, _ = s.putCatalog(putCatalogParams{ID: "b", Base: "a", Put: []wireTool{{"added", "", "{}"}}, Remove: []string{"removed"}})
	before, after := s.catalogs["a"], s.catalogs["b"]
	if strings.Join(after.Names, " ") != "added kept" || after.Get("kept") != before.Get("kept") || before.Get("removed") == nil {
		t.Fatal(before.Names, after.Names)
	}
}

func FuzzFraming(f *testing.F) {
	for _, seed := range []string{
		`{`, `[]`, `null`, "\xff\x00\r", `{"jsonrpc":"2.0","id":-1,"method":"ping"}`, `{"jsonrpc":"2.0","id":1,"result":1}`,
		`{"jsonrpc":"2.0","id":1.5,"method":"ping"}`, `{"jsonrpc":"2.0","id":18446744073709551615,"method":"ping"}`,
		request("agent/plan", `{"agent":"a","catalog":"c","open":{},"events":[{"kind":"header","tools":[{}]},null]}`),
		request("agent/call", `{"agent":"a","catalog":"c","open":{},"name":"tool_list"}`),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		for _, r := range exchange(t, 1000, io.Discard, initialize, request("catalog/put", `{"id":"c"}`), input) {
			if r.Error.Code == -32603 && !strings.Contains(input, "panic") {
				t.Fatalf("%+v", r)
			}
		}
	})
}
