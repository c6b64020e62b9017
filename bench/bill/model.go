package main

import (
	"slices"
	"strings"

	"dsh-tool-search/bench/workload"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/test/harness"
)

// A step takes at most a search, a load and the call itself.
const requestsPerStep = 3

// model is the scripted model. It knows which tool it wants, but how to reach it only from the request.
type model struct {
	t        harness.T
	onSearch func(*workload.Need)
	// detours are the requests that it answered with a search or a load.
	detours []*harness.Request

	steps    []*workload.Need
	done     int
	searched bool
}

func (m *model) playTurn(agent *harness.Agent, steps []*workload.Need) {
	m.steps = steps
	script := slices.Repeat([]harness.Step{harness.Func(m.answer)}, requestsPerStep*len(steps)+1)
	turn := agent.Try("Work through the notes, and use whatever tools they call for.", script...)
	if turn.End != "completed" || len(m.steps) > 0 {
		m.t.Fatalf("the turn ended as %q with %d steps to go: %s", turn.End, len(m.steps), turn.Error)
	}
}

func (m *model) answer(request *harness.Request) harness.Response {
	for _, result := range request.LastResults() {
		if result.IsError || (!isDetour(result.Name) && len(result.Text) < readBytes) {
			m.t.Fatalf("%s %s did not do its job: %s", result.Name, result.Input, result.Text)
		}
	}
	if len(m.steps) == 0 {
		return harness.Say("Done.")
	}
	need := m.steps[0]
	switch {
	case need == nil:
		return m.advance(harness.Call("read", harness.Row{"file_path": fileName(m.done)}))
	case request.Declares(need.Tool.Name):
		return m.advance(harness.Call(need.Tool.Name, need.Arguments))
	case request.Declares(names.ToolCall) && showsDefinition(request, need.Tool.Name):
		return m.advance(harness.Call(names.ToolCall, harness.Row{"name": need.Tool.Name, "arguments": need.Arguments}))
	}
	m.detours = append(m.detours, request)
	if !m.searched {
		m.searched = true
		if m.onSearch != nil {
			m.onSearch(need)
		}
		return harness.Call(names.ToolSearch, harness.Row{"query": need.Query})
	}
	if !strings.Contains(request.LastResults()[0].Text, need.Tool.Name) {
		m.t.Fatalf("the search for %q did not name %s", need.Query, need.Tool.Name)
	}
	return harness.Call(names.ToolLoad, harness.Row{"names": []string{need.Tool.Name}})
}

func (m *model) advance(response harness.Response) harness.Response {
	m.steps, m.done, m.searched = m.steps[1:], m.done+1, false
	return response
}

func isDetour(tool string) bool { return tool == names.ToolSearch || tool == names.ToolLoad }

// showsDefinition looks in the results and the runtime context for a line with the tool's name and schema.
func showsDefinition(request *harness.Request, name string) bool {
	texts := []string{request.Text()}
	for _, result := range request.Results() {
		texts = append(texts, result.Text)
	}
	for line := range strings.Lines(strings.Join(texts, "\n")) {
		if strings.HasPrefix(line, name+" ") && strings.Contains(line, `{"`) {
			return true
		}
	}
	return false
}
