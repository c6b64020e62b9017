package harness

import "encoding/json"

// A Tool is a fixture tool. Its first three fields decode from a catalog file. By default it answers
// with its name and its arguments: `weather ran with {"city":"Oslo"}`.
type Tool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Parameters is the JSON Schema of the arguments; empty stands for an object with no properties.
	Parameters json.RawMessage `json:"parameters,omitempty"`

	// Reply is the text of the result, and Fail that of an error to throw.
	Reply string `json:"reply,omitempty"`
	Fail  string `json:"fail,omitempty"`
	// Hang waits until the call is aborted, and DelayMs for a time.
	Hang      bool `json:"hang,omitempty"`
	DelayMs   int  `json:"delayMs,omitempty"`
	TimeoutMs int  `json:"timeoutMs,omitempty"`
	// Context is added to the conversation after the result.
	Context string `json:"context,omitempty"`
	// Meta is stored with the result.
	Meta            any  `json:"meta,omitempty"`
	ConcludeTurn    bool `json:"concludeTurn,omitempty"`
	ConcurrencySafe bool `json:"concurrencySafe,omitempty"`
	// Conditional makes a global tool that agents have only while [Host.SetCondition] says so. It needs 0.2.2 or later.
	Conditional bool `json:"conditional,omitempty"`
}

// A Run is one execution of a fixture tool, recorded as it starts.
type Run struct {
	Tool      string
	Agent     string
	Arguments json.RawMessage
	Aborted   bool
}

// A Section is part of the system prompt. A tool's guidance is named "tool:<name>", and an MCP
// server's instructions "mcp:<server>".
type Section struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Register adds global tools in one synchronous burst. As in an MCP resync, fixture tools of the
// same names are all removed first.
func (h *Host) Register(tools ...Tool) {
	h.t.Helper()
	h.do("register", Row{"tools": tools}, nil)
}

// Drop removes global fixture tools in one synchronous burst.
func (h *Host) Drop(names ...string) {
	h.t.Helper()
	h.do("drop", Row{"names": names}, nil)
}

// Register adds or replaces tools in the agent's own scope.
func (a *Agent) Register(tools ...Tool) {
	a.host.t.Helper()
	a.do("register", Row{"tools": tools}, nil)
}

// Drop removes fixture tools from the agent's own scope.
func (a *Agent) Drop(names ...string) {
	a.host.t.Helper()
	a.do("drop", Row{"names": names}, nil)
}

// SetCondition gives a conditional tool to every agent, or takes it away. No event announces that.
func (h *Host) SetCondition(name string, holds bool) {
	h.t.Helper()
	h.do("setCondition", Row{"name": name, "holds": holds}, nil)
}

// Generation tells from the host's features whether it behaves like "0.2.1", "0.2.2" or "0.2.3".
func (h *Host) Generation() string {
	h.t.Helper()
	var generation string
	h.do("generation", Row{}, &generation)
	return generation
}

// Runs returns the executions of fixture tools since the host booted.
func (h *Host) Runs() []Run {
	h.t.Helper()
	var runs []Run
	h.do("runs", Row{}, &runs)
	return runs
}

// Ran returns the tool names of Runs.
func (h *Host) Ran() []string {
	h.t.Helper()
	var names []string
	for _, run := range h.Runs() {
		names = append(names, run.Tool)
	}
	return names
}

// AddSection adds a section to every agent's system prompt.
func (h *Host) AddSection(name, text string) (remove func()) {
	h.t.Helper()
	return h.effect("section", Row{"name": name, "text": text})
}

// Deny masks tools for the agent, as another plugin would.
func (a *Agent) Deny(names ...string) (lift func()) {
	a.host.t.Helper()
	return a.host.effect("mask", Row{"agent": a.ID, "filter": Row{"deny": names}})
}

// Allow masks all other tools for the agent, as another plugin would.
func (a *Agent) Allow(names ...string) (lift func()) {
	a.host.t.Helper()
	return a.host.effect("mask", Row{"agent": a.ID, "filter": Row{"allow": names}})
}

func (h *Host) effect(command string, params Row) (undo func()) {
	h.t.Helper()
	var id int
	h.do(command, params, &id)
	return func() {
		h.t.Helper()
		h.do("undo", Row{"id": id}, nil)
	}
}

// Tools returns the names of the host's global tools.
func (h *Host) Tools() []string {
	h.t.Helper()
	var names []string
	h.do("tools", Row{}, &names)
	return names
}

// Tools returns the names of the agent's tools as the host sees them, after all masks.
func (a *Agent) Tools() []string {
	a.host.t.Helper()
	var names []string
	a.do("tools", Row{}, &names)
	return names
}

// ToolChanges counts the tools/change events, masks' too. The boot adds some, so compare two readings.
func (h *Host) ToolChanges() int {
	h.t.Helper()
	var count int
	h.do("toolChanges", Row{}, &count)
	return count
}
