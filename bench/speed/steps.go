package main

import (
	"slices"
	"time"

	"dsh-tool-search/bench/workload"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/test/harness"
)

const (
	withPlugin = "With the plugin"
	maskOnly   = "With only a mask"
	unhidden   = "With nothing hidden"
	noTools    = "With no extra tools"
)

// ping belongs to the agent, so every variant shows it.
var ping = harness.Tool{Name: "ping", Description: "Does nothing."}

// start boots one variant's host.
func (b *bench) start(variant string, tools []catalog.Definition) *harness.Host {
	if variant == noTools {
		tools = nil
	}
	return harness.Start(b.t, harness.Options{
		NoPlugin: variant != withPlugin,
		Tools:    workload.Fixtures(tools),
		// Thousands of unhidden tools fill the context, and each step would start a compaction.
		Patch: []harness.Row{harness.Configure("compaction-basic", harness.Row{"auto": false})},
	})
}

func newAgent(host *harness.Host, variant string) *harness.Agent {
	agent := host.NewAgent()
	if variant == maskOnly {
		var names []string
		for _, tool := range host.Options.Tools {
			names = append(names, tool.Name)
		}
		agent.Deny(names...)
	}
	agent.Register(ping)
	return agent
}

// play runs a turn of calls that must all succeed. It returns the milliseconds from each of the
// model's responses to the next request.
func (b *bench) play(agent *harness.Agent, calls ...harness.Step) []float64 {
	answered := make([]time.Time, len(calls))
	steps := make([]harness.Step, len(calls))
	for i, call := range calls {
		steps[i] = harness.After(func() { answered[i] = time.Now() }, call)
	}
	turn := agent.Run("Go on.", steps...)
	times := make([]float64, len(calls))
	for i, result := range turn.Results {
		if result.IsError {
			b.t.Fatalf("%s %s failed: %s", result.Name, result.Input, result.Text)
		}
		times[i] = milliseconds(turn.Requests[i+1].At.Sub(answered[i]))
	}
	return times
}

func each[E any](values []E, call func(E) harness.Response) []harness.Step {
	steps := make([]harness.Step, len(values))
	for i, value := range values {
		steps[i] = call(value)
	}
	return steps
}

// pings differ, because the host reminds a model that repeats a call.
func pings(count int) []harness.Step {
	steps := make([]harness.Step, count)
	for i := range steps {
		steps[i] = harness.Call(ping.Name, harness.Row{"n": i})
	}
	return steps
}

func search(query string) harness.Response {
	return harness.Call(names.ToolSearch, searchArguments(query))
}

// searchArguments keeps a set's long request within the model's limit for a query.
func searchArguments(query string) harness.Row { return harness.Row{"query": text.Clip(query, 400)} }

func load(tool catalog.Definition) harness.Response {
	return harness.Call(names.ToolLoad, harness.Row{"names": []string{tool.Name}})
}

// compareSteps times plain steps on each variant's host in turns, after a turn that warms it up.
func (b *bench) compareSteps(into samples, hosts map[string]*harness.Host, rounds, steps int) {
	var contenders []func()
	for variant, host := range hosts {
		agent := newAgent(host, variant)
		declared := agent.Run("Warm up.", pings(steps)...).Last().ToolNames()
		if slices.ContainsFunc(declared, func(name string) bool { return names.Server(name) != "" }) != (variant == unhidden) {
			b.t.Fatalf("%s, a request has %d tools\n%s", variant, len(declared), host.Stderr())
		}
		contenders = append(contenders, func() { into.add(variant, b.play(agent, pings(steps)...)...) })
	}
	inTurns(rounds, contenders...)
}
