package main

import (
	"slices"
	"time"

	"dsh-tool-search/bench/workload"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/test/harness"
)

// The columns of the tables that compare hosts.
const (
	current  = "This version"
	released = "0.1.0"
	noPlugin = "No plugin"
)

// ping belongs to the agent, so nothing hides it.
var ping = harness.Tool{Name: "ping", Description: "Does nothing."}

func (b *bench) contenders() []string { return append(slices.Clone(b.versions), noPlugin) }

// install returns a home with a version of the plugin, or with none.
func (b *bench) install(contender string) *harness.Home {
	home := harness.EmptyHome(b.t, harness.Headless)
	if contender != noPlugin {
		home.Plugin("add", b.tarballs[contender])
	}
	return home
}

func (b *bench) start(contender string, tools []catalog.Definition) *harness.Host {
	return harness.Start(b.t, harness.Options{Home: b.install(contender), NoPlugin: contender == noPlugin, Tools: workload.Fixtures(tools)})
}

func (b *bench) startAll(tools []catalog.Definition) map[string]*harness.Host {
	hosts := map[string]*harness.Host{}
	for _, contender := range b.contenders() {
		hosts[contender] = b.start(contender, tools)
	}
	return hosts
}

// newAgent hides the tools with a mask where no plugin does.
func newAgent(host *harness.Host, route string) *harness.Agent {
	agent := host.NewAgentOn(route)
	if host.Options.NoPlugin {
		var hidden []string
		for _, tool := range host.Options.Tools {
			hidden = append(hidden, tool.Name)
		}
		agent.Deny(hidden...)
	}
	agent.Register(ping)
	return agent
}

// timeSteps runs a turn of calls. It returns the milliseconds from each of them to the next request, and their results.
func timeSteps(agent *harness.Agent, calls ...harness.Response) ([]float64, []harness.Result) {
	answered := make([]time.Time, len(calls))
	steps := make([]harness.Step, len(calls))
	for i, call := range calls {
		steps[i] = harness.After(func() { answered[i] = time.Now() }, call)
	}
	turn := agent.Run("Go on.", steps...)
	times := make([]float64, len(calls))
	for i := range calls {
		times[i] = milliseconds(turn.Requests[i+1].At.Sub(answered[i]))
	}
	return times, turn.Results
}

// play times calls that must all succeed.
func (b *bench) play(agent *harness.Agent, calls ...harness.Response) []float64 {
	times, results := timeSteps(agent, calls...)
	for _, result := range results {
		if result.IsError {
			b.t.Fatalf("%s %s failed: %s", result.Name, result.Input, result.Text)
		}
	}
	return times
}

// pings differ, because the host reminds a model that repeats a call.
func pings(count int) []harness.Response {
	calls := make([]harness.Response, count)
	for i := range calls {
		calls[i] = harness.Call(ping.Name, harness.Row{"n": i})
	}
	return calls
}

func load(name string) harness.Response {
	return harness.Call(names.ToolLoad, harness.Row{"names": []string{name}})
}

// patternFor matches a tool, and those of any server whose names start with the same word.
func patternFor(tool catalog.Definition) string {
	return names.MCPPrefix + "*__" + names.Words(names.Short(tool.Name))[0] + "*"
}
