package host_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	. "dsh-tool-search/test/harness"
)

const (
	sendMail    = "mcp__mail__send_email"
	readMail    = "mcp__mail__read_inbox"
	createEvent = "mcp__calendar__create_event"
	forecast    = "mcp__weather__get_forecast"
)

// longPrompt makes a history that is worth compacting, and too long to bill again.
var longPrompt = strings.Repeat("Please keep all of this in mind. ", 600)

// hugePrompt sets off an automatic compaction at the next step.
var hugePrompt = strings.Repeat(longPrompt, 5)

func tool(name, description string) Tool {
	return Tool{Name: name, Description: description, Parameters: json.RawMessage(`{"type":"object","properties":{"text":{"type":"string"}}}`)}
}

func officeTools() []Tool {
	return []Tool{
		tool(sendMail, "Send an email message to a recipient."),
		tool(readMail, "Read the newest messages of the inbox."),
		tool(createEvent, "Create a calendar event with attendees."),
		tool(forecast, "Get the weather forecast for a city."),
	}
}

// alwaysHiding adds to some settings, unless they say otherwise, that a few tools are hidden too and that no session learns from another.
func alwaysHiding(settings string) map[string]any {
	config := map[string]any{"hideAbove": 0, "learn": false}
	if err := json.Unmarshal([]byte(cmp.Or(settings, "{}")), &config); err != nil {
		panic(err)
	}
	return config
}

// office starts a host with the office tools beside any others, and an agent on it.
func office(t *testing.T, options Options) (*Host, *Agent) {
	t.Helper()
	t.Parallel()
	options.Tools = append(officeTools(), options.Tools...)
	options.Generation = cmp.Or(options.Generation, generationIn(t))
	config, _ := options.Config.(string)
	options.Config = alwaysHiding(config)
	host := Start(t, options)
	if options.Web {
		return host, host.NewSession("standard")
	}
	return host, host.NewAgent()
}

func load(names ...string) Response { return Call("tool_load", map[string]any{"names": names}) }

func search(query string) Response { return Call("tool_search", map[string]any{"query": query}) }

func callThrough(name string, arguments any) Response {
	return Call("tool_call", map[string]any{"name": name, "arguments": arguments})
}

var showState = Call("tool_list", `{"view":"state"}`)

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Fatalf("want %q in:\n%.3000s", part, got)
		}
	}
}

func wantNoText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if at := strings.Index(got, part); at >= 0 {
			t.Fatalf("want no %q, got it in:\n%.1000s", part, got[max(0, at-500):])
		}
	}
}

func wantRan(t *testing.T, result Result) {
	t.Helper()
	if result.IsError || !strings.Contains(result.Text, " ran with ") {
		t.Fatalf("%s didn't run: %s", result.Name, result.Text)
	}
}

func wantError(t *testing.T, result Result, parts ...string) {
	t.Helper()
	if !result.IsError {
		t.Fatalf("%s succeeded: %s", result.Name, result.Text)
	}
	wantText(t, result.Text, parts...)
}

func wantNames(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// wantDeclared checks which MCP tools a request declares, in any order.
func wantDeclared(t *testing.T, request *Request, want ...string) {
	t.Helper()
	got := slices.DeleteFunc(request.ToolNames(), func(name string) bool { return !strings.HasPrefix(name, "mcp__") })
	wantNames(t, "declared", slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))...)
}

// wantSameTools checks that a later request starts with an earlier one's tools, byte for byte, and then has only the added ones.
func wantSameTools(t *testing.T, earlier, later *Request, added ...string) {
	t.Helper()
	wantNames(t, "tools", later.ToolNames(), append(earlier.ToolNames(), added...)...)
	for i, declaration := range earlier.Tools {
		if later.Tools[i].Raw != declaration.Raw {
			t.Fatalf("a declaration changed from\n%s\nto\n%s", declaration.Raw, later.Tools[i].Raw)
		}
	}
}

// wantAdded is wantSameTools, except that a later host puts the added tools where it likes.
func wantAdded(t *testing.T, host *Host, earlier, later *Request, added ...string) {
	t.Helper()
	if fixesTools(host) {
		order, sorted := append(earlier.ToolNames(), added...), *later
		sorted.Tools = slices.SortedStableFunc(slices.Values(later.Tools), func(a, b Declaration) int {
			return slices.Index(order, a.Name) - slices.Index(order, b.Name)
		})
		later = &sorted
	}
	wantSameTools(t, earlier, later, added...)
}

// wantCacheKept checks that a later request only appends to an earlier one.
func wantCacheKept(t *testing.T, earlier, later *Request) {
	t.Helper()
	wantSameTools(t, earlier, later)
	if later.System != earlier.System {
		t.Fatalf("the system prompt changed from\n%s\nto\n%s", earlier.System, later.System)
	}
	for i, message := range earlier.Messages[:len(earlier.Messages)-1] {
		if later.Messages[i].Raw != message.Raw {
			t.Fatalf("message %d changed", i)
		}
	}
}

type record struct {
	Type    string
	Version int
	Query   string
	Added   []struct{ Name, Revision, Delivery string }
	Set     []string
}

func records(t *testing.T, agent *Agent) []record {
	t.Helper()
	var found []record
	for _, event := range agent.Events("tool/result", "tool/ptc-dispatch") {
		var data struct{ Meta record }
		if json.Unmarshal(event.Data, &data) == nil && data.Meta.Type == "tool-search/selection" {
			found = append(found, data.Meta)
		}
	}
	return found
}

func widgets(count int) []Tool {
	tools := make([]Tool, count)
	for i := range tools {
		tools[i] = tool(fmt.Sprintf("mcp__factory__widget_%04d", i), "Handle one widget.")
	}
	return tools
}
