package main

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/protocol"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/test/harness"
)

// The bridge sends a catalog in parts of about 4 MB.
const toolsPerPart = 5000

// sidecarAlone speaks to `serve` as the bridge does, in a new process each round.
func (b *bench) sidecarAlone(s *samples) {
	binary := b.install(current).SidecarPath()
	message := text.Clip(strings.Join(b.queries(0, 10_000), "\n"), 100_000)
	b.eachSize(func(size string, tools []catalog.Definition, rounds int) {
		for range rounds {
			c := b.spawn(binary, "serve")
			exchange := func(row string, messages ...[]byte) { s.time(row, size, func() { c.exchange(messages...) }) }
			c.exchange(b.message("initialize", harness.Row{"version": protocol.Version, "config": harness.Row{}}))
			exchange("A new catalog, to its first search result", append(b.putMessages(tools),
				b.agentMessage("agent/plan", harness.Row{"open": harness.Row{}}), b.callMessage(names.ToolSearch, harness.Row{"query": "send a message"}))...)
			for i := range 10 {
				queries := b.queries(i*(queriesInList+1), queriesInList+1)
				exchange("Planning a step", b.agentMessage("agent/plan", harness.Row{}))
				exchange("A search", b.callMessage(names.ToolSearch, harness.Row{"query": queries[0]}))
				exchange("A search with 10 queries", b.callMessage(names.ToolSearch, harness.Row{"queries": queries[1:]}))
				exchange("A load by pattern", b.callMessage(names.ToolLoad, harness.Row{"names": patternFor(tools[i])}))
				exchange("`/tools`", b.agentMessage("agent/report", harness.Row{}))
			}
			exchange("Planning after a 100 KB message", b.agentMessage("agent/plan", harness.Row{"heard": []string{message}}))
			b.check(c.end())
		}
	})
}

// exchange sends messages that must all succeed, and passes over the signs of life before each answer.
func (c *child) exchange(messages ...[]byte) {
	for _, message := range messages {
		c.ask(message)
		answer := c.answer()
		for gjson.Get(answer, "method").Exists() {
			answer = c.answer()
		}
		if result := gjson.Get(answer, "result"); !result.Exists() || result.Get("refusal").Exists() {
			c.t.Fatalf("%.300s was answered with %s", message, answer)
		}
	}
}

func (b *bench) message(method string, params harness.Row) []byte {
	return append(b.encode(harness.Row{"jsonrpc": "2.0", "id": 1, "method": method, "params": params}), '\n')
}

func (b *bench) putMessages(tools []catalog.Definition) [][]byte {
	var messages [][]byte
	base := ""
	for part := range slices.Chunk(tools, toolsPerPart) {
		var put []harness.Row
		for _, tool := range part {
			put = append(put, harness.Row{"name": tool.Name, "description": tool.Description, "parameters": string(tool.Parameters)})
		}
		messages, base = append(messages, b.message("catalog/put", harness.Row{"id": "1", "base": base, "put": put, "size": len(tools)})), "1"
	}
	return messages
}

func (b *bench) agentMessage(method string, params harness.Row) []byte {
	params["agent"], params["catalog"], params["route"] = "a", "1", harness.Row{"model": harness.Pro}
	return b.message(method, params)
}

func (b *bench) callMessage(entry string, arguments harness.Row) []byte {
	return b.agentMessage("agent/call", harness.Row{"name": entry, "arguments": string(b.encode(arguments))})
}
