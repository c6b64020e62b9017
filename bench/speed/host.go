package main

import (
	"fmt"
	"runtime"
	"strings"

	"dsh-tool-search/bench/report"
	"dsh-tool-search/bench/workload"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/test/harness"
)

// The host's own tools count towards the limit of a catalog.
const roomForCoreTools = 50

const (
	agentCreation = "Creating an agent"
	sidecarPeak   = "The sidecar's peak memory, MB"
)

func stepWith(entry string) string { return "A step that calls `" + entry + "`" }

// hostSteps times plain steps and entry calls on the real host.
func (b *bench) hostSteps() string {
	all := bySize{}
	for _, size := range b.sizes {
		all[size] = samples{}
		b.scoped(func() { b.stepsAt(all[size], b.pool.Take(min(size, catalog.MaxTools-roomForCoreTools))) })
	}
	targets := report.NewTargets()
	if s := all[large]; s != nil {
		targets.AtMost("A step at 5,000 tools / one with only a mask", "%.2f×", 1.10, 1+s.extra(withPlugin, maskOnly)/s.median(maskOnly))
	}
	all.judgeScaling(targets, sidecarPeak, withPlugin, stepWith(names.ToolSearch))
	if all[large] != nil && all[largest] != nil {
		targets.Row("For comparison, the host's own step with only a mask", "", fmt.Sprintf("%.1f×", all.scaling(maskOnly)), "")
	}
	return all.table("A plain step, ms", b.sizes, withPlugin, maskOnly, unhidden) +
		all.table("With the plugin, ms", b.sizes, agentCreation, stepWith(names.ToolSearch), stepWith(names.ToolList),
			stepWith(names.ToolLoad), stepWith(names.ToolCall), sidecarPeak) + targets.String()
}

func (b *bench) stepsAt(s samples, tools []catalog.Definition) {
	rounds := b.roundsAt(len(tools))
	turns, steps := 3*rounds, 4
	if len(tools) > large {
		turns, steps = 2*rounds, 2
	} else {
		// Apart from the others, whose timings would meet the garbage of its huge requests.
		b.scoped(func() { b.compareSteps(s, map[string]*harness.Host{unhidden: b.start(unhidden, tools)}, 2, steps) })
		runtime.GC()
	}
	hosts := map[string]*harness.Host{withPlugin: b.start(withPlugin, tools), maskOnly: b.start(maskOnly, tools)}
	b.compareSteps(s, hosts, turns, steps)
	hosts[maskOnly].Stop()

	host := hosts[withPlugin]
	var agent *harness.Agent
	for range rounds {
		s.time(agentCreation, func() { agent = host.NewAgentOn(harness.Flash) })
	}
	count := min(2*rounds+1, 10)
	needs := callable(tools, count)
	s.add(stepWith(names.ToolLoad), b.play(agent, each(needs, func(need workload.Need) harness.Response { return load(need.Tool) })...)...)
	s.add(stepWith(names.ToolSearch), b.play(agent, each(queriesOf(b.pool, count), search)...)...)
	s.add(stepWith(names.ToolList), b.play(agent, each(tools[len(tools)-count:], func(tool catalog.Definition) harness.Response {
		return harness.Call(names.ToolList, harness.Row{"category": names.Server(tool.Name)})
	})...)...)

	// On Pro, and with this much history, loads are inline.
	inline := host.NewAgentOn(harness.Pro)
	var wanted []string
	for _, need := range needs {
		wanted = append(wanted, need.Tool.Name)
	}
	inline.Run(strings.Repeat("Keep this in mind. ", 1000), harness.Call(names.ToolLoad, harness.Row{"names": wanted}))
	s.add(stepWith(names.ToolCall), b.play(inline, each(needs, func(need workload.Need) harness.Response {
		return harness.Call(names.ToolCall, callArguments(need))
	})...)...)
	s.add(sidecarPeak, peakMegabytes(host.SidecarPID()))
}

// callable returns the first tools for which valid arguments can be made.
func callable(tools []catalog.Definition, count int) []workload.Need {
	var needs []workload.Need
	for _, tool := range tools {
		if arguments, ok := workload.ArgumentsFor(tool); ok {
			needs = append(needs, workload.Need{Tool: tool, Arguments: arguments})
		}
		if len(needs) == count {
			break
		}
	}
	return needs
}

func callArguments(need workload.Need) harness.Row {
	return harness.Row{"name": need.Tool.Name, "arguments": need.Arguments}
}
