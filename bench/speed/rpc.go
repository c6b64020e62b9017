package main

import (
	"encoding/json"

	"github.com/tidwall/gjson"

	"dsh-tool-search/bench/report"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/test/harness"
)

const (
	handshake   = "Start and handshake"
	coldCatalog = "A new catalog, to its first search result"
	oneMore     = "One tool added, to the next search result"
	planning    = "`agent/plan`"
	wrongName   = "`tool_load` of a wrong name"
	peakMemory  = "Peak memory, MB"
)

func quoted(entry string) string { return "`" + entry + "`" }

// rpc times the sidecar alone, from writing a message to reading its answer.
func (b *bench) rpc() string {
	in, all := b.install(), bySize{}
	var contenders []func()
	for _, size := range b.sizes {
		all[size] = samples{}
		contenders = append(contenders, func() { b.scoped(func() { b.converse(all[size], in, b.pool.Take(size)) }) })
	}
	inTurns(b.rounds, contenders...)
	targets := report.NewTargets()
	if s := all[large]; s != nil {
		targets.AtMost("One tool added to 5,000 / all of them new, as a sign that the rest are not analysed again", "%.2f×", 0.5,
			s.median(oneMore)/s.median(coldCatalog))
	}
	all.judgeScaling(targets, peakMemory, coldCatalog, oneMore, quoted(names.ToolSearch))
	return all.table("ms", b.sizes, handshake, coldCatalog, oneMore, planning, quoted(names.ToolSearch), quoted(names.ToolList),
		quoted(names.ToolLoad), wrongName, quoted(names.ToolCall), peakMemory) + targets.String()
}

func (b *bench) converse(s samples, in installed, tools []catalog.Definition) {
	var peer sidecar
	s.time(handshake, func() { peer = b.serve(in) })
	exchange := func(what string, messages ...[]byte) (last gjson.Result) {
		s.time(what, func() {
			for _, message := range messages {
				last = peer.must(message)
			}
		})
		return last
	}
	queries, last := queriesOf(b.pool, 200), len(tools)-1
	searchIn := func(id, query string) []byte { return b.callMessage(id, names.ToolSearch, searchArguments(query)) }
	exchange(coldCatalog, append(b.putMessages("1", "", tools[:last], last), b.openMessage("1"), searchIn("1", queries[0]))...)
	exchange(oneMore, append(b.putMessages("2", "1", tools[last:], len(tools)), b.planMessage("2"),
		b.message("catalog/drop", harness.Row{"id": "1"}), searchIn("2", queries[1]))...)
	for _, query := range queries[2:] {
		exchange(quoted(names.ToolSearch), searchIn("2", query))
		exchange(planning, b.planMessage("2"))
	}
	for i, need := range callable(tools, 10) {
		exchange(quoted(names.ToolList), b.callMessage("2", names.ToolList, harness.Row{}))
		misspelt := b.callMessage("2", names.ToolLoad, harness.Row{"names": need.Tool.Name + "_please"})
		s.time(wrongName, func() { peer.try(misspelt) })
		loaded := exchange(quoted(names.ToolLoad), b.callMessage("2", names.ToolLoad, harness.Row{"names": need.Tool.Name}))
		peer.must(b.planMessage("2",
			harness.Row{"kind": "result", "seq": 2*i + 1, "name": names.ToolLoad, "callId": "c", "meta": json.RawMessage(loaded.Get("meta").Raw)},
			harness.Row{"kind": "step", "seq": 2*i + 2}))
		exchange(quoted(names.ToolCall), b.callMessage("2", names.ToolCall, callArguments(need)))
	}
	s.add(peakMemory, peakMegabytes(peer.cmd.Process.Pid))
}
