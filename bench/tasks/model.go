package main

import (
	"encoding/json"
	"slices"
	"strings"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/userfile/toolfile"
	"dsh-tool-search/test/harness"
)

const (
	readsPerTask = 2
	// retries is how often the model looks again for what its first response missed, before it gives up.
	retries = 2
	// Every response thinks a little, and the last one answers the user.
	thinkingBytes, answerBytes = 400, 1000
)

// A recording is what one session came to.
type recording struct {
	requests []exchange
	// detours counts the responses that only looked for tools, and failed the tasks that went without one.
	detours, failed int
	// ready and loadedBytes describe the last task, after the response that the set recorded for it.
	ready       bool
	loadedBytes int
	// missed are the tools that this response left out.
	missed []string
}

// model is the scripted model. It knows which tools a task needs, but how to reach them only from the request.
type model struct {
	*recording
	t            harness.T
	tools        *catalog.Catalog
	beforeSearch func(*harness.Request, []toolfile.Call)
	reads        int
}

// progress is how far a task has come.
type progress struct {
	task toolfile.Task
	// steps are the needs to meet, with nil for a read of a file.
	steps           [][]string
	asked, assessed bool
	retried         int
	failed          bool
}

func (m *model) playTask(agent *harness.Agent, task toolfile.Task, steps int) {
	reads := make([][]string, max(0, steps-len(task.Needs)))
	p := &progress{task: task, steps: slices.Concat(reads[:len(reads)/2], task.Needs, reads[len(reads)/2:])}
	answer := harness.Func(func(request *harness.Request) harness.Response {
		m.checkResults(request)
		calls := m.respond(p, see(request))
		response, output := harness.Say(reading[:answerBytes]), answerBytes
		if len(calls) > 0 {
			response, output = harness.Response{}, 0
		}
		for _, call := range calls {
			response, output = response.And(call.Name, call.Arguments), output+len(call.Name)+len(call.Arguments)
		}
		m.requests = append(m.requests, exchange{promptOf(request), len(request.Body), thinkingBytes + output})
		return response
	})
	turn := agent.Try(task.Message, slices.Repeat([]harness.Step{answer}, len(p.steps)+retries+2)...)
	if turn.End != "completed" || len(p.steps) > 0 || len(turn.Summaries) > 0 {
		m.t.Fatalf("%q ended as %q, with %d steps to go and %d compactions: %s", task.Message, turn.End, len(p.steps), len(turn.Summaries), turn.Error)
	}
	if p.failed {
		m.failed++
	}
}

// checkResults makes sure that no call counts as work unless it ran.
func (m *model) checkResults(request *harness.Request) {
	for _, result := range request.LastResults() {
		if result.Name != names.ToolSearch && result.Name != names.ToolLoad && (result.IsError || len(result.Text) < len(reading)) {
			m.t.Fatalf("%s %s did not do its job: %s", result.Name, result.Input, result.Text)
		}
	}
}

// respond returns the calls of the next response, or none for the final answer.
func (m *model) respond(p *progress, seen sight) []toolfile.Call {
	var missing []string
	for _, anyOf := range p.steps {
		if anyOf != nil && !slices.ContainsFunc(anyOf, seen.callable) {
			missing = append(missing, anyOf[0])
		}
	}
	if len(missing) > 0 && len(p.task.Calls) > 0 && !p.asked && !p.assessed {
		p.asked = true
		return m.detour(seen, p.task.Calls)
	}
	if !p.assessed {
		p.assessed = true
		m.assess(seen, missing)
	}
	for len(p.steps) > 0 {
		anyOf := p.steps[0]
		found := slices.IndexFunc(anyOf, seen.callable)
		if anyOf != nil && found < 0 && p.retried < retries {
			p.retried++
			return m.detour(seen, m.lookAgain(seen, missing, p.retried))
		}
		p.steps = p.steps[1:]
		switch {
		case anyOf == nil:
			m.reads++
			return []toolfile.Call{call("read", harness.Row{"file_path": fileName(m.reads - 1)})}
		case found >= 0:
			return []toolfile.Call{m.use(seen, anyOf[found])}
		}
		p.failed = true
	}
	return nil
}

func (m *model) detour(seen sight, calls []toolfile.Call) []toolfile.Call {
	m.detours++
	m.beforeSearch(seen.Request, calls)
	return calls
}

func (m *model) assess(seen sight, missing []string) {
	m.ready, m.missed, m.loadedBytes = len(missing) == 0, missing, 0
	for name := range seen.defined {
		if tool := m.tools.Get(name); tool != nil {
			m.loadedBytes += tool.Size()
		}
	}
}

// lookAgain asks for all missing tools in one response. It loads those whose names it has seen. It searches for
// the others by the words of their names, and the next time by the start of their descriptions.
func (m *model) lookAgain(seen sight, missing []string, attempt int) []toolfile.Call {
	var calls []toolfile.Call
	var named []string
	for _, name := range missing {
		switch {
		case seen.Declares(names.ToolLoad) && seen.mentions(name):
			named = append(named, name)
		case attempt == 1:
			calls = append(calls, call(names.ToolSearch, harness.Row{"query": strings.Join(names.Words(names.Short(name)), " ")}))
		default:
			calls = append(calls, call(names.ToolSearch, harness.Row{"query": text.Clip(m.tools.Get(name).Summary(), 200)}))
		}
	}
	if len(named) > 0 {
		calls = append(calls, call(names.ToolLoad, harness.Row{"names": named}))
	}
	return calls
}

func (m *model) use(seen sight, name string) toolfile.Call {
	arguments := argumentsFor(m.tools.Get(name))
	if seen.Declares(name) {
		return toolfile.Call{Name: name, Arguments: arguments}
	}
	return call(names.ToolCall, harness.Row{"name": name, "arguments": arguments})
}

func call(name string, arguments harness.Row) toolfile.Call {
	encoded, _ := json.Marshal(arguments) // They are strings and JSON.
	return toolfile.Call{Name: name, Arguments: encoded}
}
