package main

import (
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/test/harness"
)

const queriesInList = 10

// hostSteps times steps and /tools on the real host, in a new session each round.
func (b *bench) hostSteps(into *samples) {
	b.eachSize(func(size string, tools []catalog.Definition, rounds int) {
		hosts := b.startAll(tools)
		// The first round only warms the hosts up.
		inTurns(1, b.contenders(), func(contender string, _ int) {
			b.hostRound(&samples{}, size, contender, hosts[contender], tools[0], rounds)
		})
		inTurns(rounds, b.contenders(), func(contender string, round int) {
			b.hostRound(into, size, contender, hosts[contender], tools[round], round)
		})
		for _, version := range b.versions {
			into.add(size+": the sidecar's peak memory, in MB", version, peakMegabytes(hosts[version].SidecarPID()))
		}
	})
}

func (b *bench) hostRound(s *samples, size, contender string, host *harness.Host, wanted catalog.Definition, round int) {
	agent := newAgent(host, harness.Flash)
	defer agent.Dispose()
	s.add(size+": a plain step", contender, b.play(agent, pings(3)...)...)
	if contender == noPlugin {
		return
	}
	queries := b.queries(round*(queriesInList+1), queriesInList+1)
	s.add(size+": a search", contender, b.play(agent, harness.Call(names.ToolSearch, harness.Row{"query": queries[0]}))...)
	if contender == current {
		times := b.play(agent, harness.Call(names.ToolSearch, harness.Row{"queries": queries[1:]}), load(patternFor(wanted)))
		s.add(size+": a search with 10 queries", contender, times[0])
		s.add(size+": a load by pattern", contender, times[1])
	}
	s.time(size+": `/tools`", contender, func() {
		if result := agent.Command("/tools"); result.Kind != "success" {
			b.t.Fatalf("/tools failed: %s", result.Text)
		}
	})
}
