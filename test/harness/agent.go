package harness

import (
	"crypto/rand"
	"encoding/json"
	"slices"
)

// An Agent is one session of a host.
type Agent struct {
	ID string

	host   *Host
	script *Script
	model  string
}

// A Turn is what happened between a prompt and the agent's next rest.
type Turn struct {
	// End is the host's reason: "completed", "error", "aborted" and so on.
	End   string
	Error string
	// Requests are this session's requests for a step, and Summaries those for a summary.
	Requests  []*Request
	Summaries []*Request
	// Results are those of the turn's calls that the model got to read, in order.
	Results []Result
	// Unplayed counts the steps that were never asked for. They are dropped.
	Unplayed int
}

// Last returns the turn's last request for a step.
func (t Turn) Last() *Request { return t.Requests[len(t.Requests)-1] }

// An Event is one entry of a session's log.
type Event struct {
	Seq  int
	Type string
	Data json.RawMessage
}

// A CommandResult is a slash command's answer. Kind is "success" or "error".
type CommandResult struct{ Kind, Text string }

// Agent returns the handle of a session by its id, such as a subagent's or one saved in the home.
func (h *Host) Agent(id string) *Agent {
	return &Agent{ID: id, host: h, script: h.Model.Script(id)}
}

// NewAgent creates an agent on the host's default model.
func (h *Host) NewAgent() *Agent {
	h.t.Helper()
	return h.NewAgentOn("")
}

// NewAgentOn creates an agent on a model.
func (h *Host) NewAgentOn(model string) *Agent {
	h.t.Helper()
	return h.create(model, "")
}

// Fork creates an agent that starts with this one's history.
func (a *Agent) Fork() *Agent {
	a.host.t.Helper()
	return a.host.create(a.model, a.ID)
}

func (h *Host) create(model, parent string) *Agent {
	h.t.Helper()
	agent := h.Agent("session-" + rand.Text())
	agent.model = model
	h.do("create", Row{"agent": agent.ID, "model": model, "parent": parent}, nil)
	return agent
}

// Resume opens the saved session again, after Dispose or a restart.
func (a *Agent) Resume() {
	a.host.t.Helper()
	a.do("resume", Row{"model": a.model}, nil)
}

// Dispose ends the live agent. Its session stays on disk.
func (a *Agent) Dispose() {
	a.host.t.Helper()
	a.do("dispose", Row{}, nil)
}

// SetModel changes the model from the next step on. The harness must have created or resumed the agent.
func (a *Agent) SetModel(model string) {
	a.host.t.Helper()
	a.model = model
	a.do("setModel", Row{"model": model}, nil)
}

// Run plays a turn, and fails unless it completes with every step played.
func (a *Agent) Run(prompt string, steps ...Step) Turn {
	a.host.t.Helper()
	turn := a.Try(prompt, steps...)
	if turn.End != "completed" || turn.Unplayed > 0 {
		a.host.t.Fatalf("the turn ended as %q with %d steps unplayed: %s\n%s", turn.End, turn.Unplayed, turn.Error, a.host.Stderr())
	}
	return turn
}

// Try plays a turn, however it ends.
func (a *Agent) Try(prompt string, steps ...Step) Turn {
	a.host.t.Helper()
	return a.Begin(prompt, steps...)()
}

// Begin starts a turn, and returns the function that waits for it and for its subagents.
func (a *Agent) Begin(prompt string, steps ...Step) (wait func() Turn) {
	start := a.host.Model.Script(a.ID, steps...).mark()
	reply := a.host.send("turn", Row{"agent": a.ID, "prompt": prompt})
	return func() Turn {
		a.host.t.Helper()
		var turn Turn
		check(failWithStderr{a.host.t, a.host}, reply(&turn))
		for _, request := range a.Requests()[start.requests:] {
			if request.Compact {
				turn.Summaries = append(turn.Summaries, request)
			} else {
				turn.Requests = append(turn.Requests, request)
			}
		}
		turn.Results = a.script.resultsSince(start)
		turn.Unplayed = a.script.dropSteps()
		return turn
	}
}

// Cancel stops the running turn or command, as the user would.
func (a *Agent) Cancel() {
	a.host.t.Helper()
	a.do("cancel", Row{}, nil)
}

// Settle waits for a plan that is being made ahead, as the host's flush does.
func (a *Agent) Settle() {
	a.host.t.Helper()
	a.host.Eval(`await ctx.get('sessions').flush(ctx.agents.get(args).session)`, a.ID, nil)
}

// Command runs a slash command, such as "/tools".
func (a *Agent) Command(line string) CommandResult {
	a.host.t.Helper()
	var result CommandResult
	a.do("command", Row{"line": line}, &result)
	return result
}

// Compact runs /compact, and fails unless the log shows a new, successful compaction. The host
// compacts only a history that is longer than its summary.
func (a *Agent) Compact() {
	a.host.t.Helper()
	before := len(a.Events("compaction/end"))
	result := a.Command("/compact")
	if result.Kind != "success" || len(a.Events("compaction/end")) == before {
		a.host.t.Fatalf("/compact did not compact: %s", result.Text)
	}
}

// Requests returns the session's requests so far, summary requests included.
func (a *Agent) Requests() []*Request { return a.script.Requests() }

// Events returns the session's log, or the events of the given types. The agent need not be live.
func (a *Agent) Events(types ...string) []Event {
	a.host.t.Helper()
	var events []Event
	a.do("events", Row{}, &events)
	return slices.DeleteFunc(events, func(e Event) bool { return len(types) > 0 && !slices.Contains(types, e.Type) })
}

func (a *Agent) do(command string, params Row, result any) {
	a.host.t.Helper()
	params["agent"] = a.ID
	a.host.do(command, params, result)
}
