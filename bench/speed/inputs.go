package main

import (
	"fmt"
	"strings"
	"time"

	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/test/harness"
)

// inputs times what grows with the size of a message or of a call.
func (b *bench) inputs(s *samples) {
	hosts := b.startAll(b.pool.Take(usualSize))
	queries := func(bytes int) string { return text.Clip(strings.Join(b.queries(0, bytes/10), "\n"), bytes) }
	b.timeMessage(s, hosts, "The wait for a 100-byte message", queries(100))
	var log strings.Builder
	for line := 0; log.Len() < 100_000; line++ {
		fmt.Fprintf(&log, "09:14:07 worker_%d: renderPage(/srv/site/page-%d.html) took %d ms, with no cache_hit\n", line%8, line, line%97)
	}
	b.timeMessage(s, hosts, "The wait for a 100 KB log", log.String())
	b.timeMessage(s, hosts, "The wait for 100 KB that names tools, which this version loads", queries(100_000))
	b.timeFailedCall(s, hosts, 50, 10)
	b.timeFailedCall(s, hosts, 5000, 1000)
}

func (b *bench) timeMessage(s *samples, hosts map[string]*harness.Host, row, message string) {
	inTurns(3*b.rounds, b.contenders(), func(contender string, _ int) {
		agent := newAgent(hosts[contender], harness.Flash)
		defer agent.Dispose()
		agent.Run("Hello.")
		sent := time.Now()
		s.add(row, contender, milliseconds(agent.Run(message).Requests[0].At.Sub(sent)))
	})
	s.addDifference(row, "Added by this version", [2]string{row, current}, [2]string{row, noPlugin})
}

// timeFailedCall sends a list of which no item is among the values that the schema allows.
func (b *bench) timeFailedCall(s *samples, hosts map[string]*harness.Host, values, items int) {
	numbered := func(word string, count int) (list []string) {
		for i := range count {
			list = append(list, fmt.Sprint(word, i))
		}
		return list
	}
	tool := harness.Tool{Name: "mcp__shop__order", Fail: "The order was refused.", Parameters: fmt.Appendf(nil,
		`{"type":"object","properties":{"goods":{"type":"array","items":{"enum":%s}}}}`, b.encode(numbered("article-", values)))}
	order := harness.Call(names.ToolCall, harness.Row{"name": tool.Name, "arguments": harness.Row{"goods": numbered("unknown-", items)}})
	for _, version := range b.versions {
		hosts[version].Register(tool)
	}
	inTurns(b.rounds, b.versions, func(version string, _ int) {
		agent := newAgent(hosts[version], harness.Pro)
		defer agent.Dispose()
		times, results := timeSteps(agent, load(tool.Name), order)
		// One version refuses the arguments, and the other runs the tool and explains its failure if that is quick.
		if said := results[1].Text; !strings.Contains(said, "goods") && !strings.Contains(said, tool.Fail) {
			b.t.Fatalf("%s: the call did not fail for its arguments: %s", version, said)
		}
		s.add(fmt.Sprintf("A failed `tool_call`: %d items against an enum of %d", items, values), version, times[1])
	})
}
