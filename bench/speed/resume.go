package main

import (
	"encoding/json"
	"slices"

	"dsh-tool-search/bench/report"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/test/harness"
)

const sessionEvents = 50_000

// lengthen returns a real session's log, with its last turn repeated until it is long enough.
const lengthen = `
	const { events } = await ctx.get('sessionQuery').readSession(args.agent)
	const turn = events.slice(events.findLastIndex((event) => event.type === 'turn/start') - 1)
	const log = [...events]
	for (let copy = 1; log.length < args.length; copy++) {
		const shift = copy * turn.length
		const renumber = (key, value) => {
			if (key === 'seq') return value + shift
			if (key === 'sourceEventSeqs') return value.map((seq) => seq + shift)
			if (key === 'turn') return value + copy
			return ['id', 'callId', 'toolCallId'].includes(key) ? value + '-' + copy : value
		}
		log.push(...JSON.parse(JSON.stringify(turn), renumber))
	}
	return log`

const save = `
	const handle = await ctx.agents.create({ sessionId: args.agent, seed: args.log, meta: { cwd: process.cwd() } })
	await ctx.sessions.flush(handle.agent.session)
	await handle.dispose()`

// timeListeners brackets the event in which the plugin does all its work for a resume.
// The whole resume varies by more than that takes.
const timeListeners = `
	let began
	ctx.on('agent/created', () => { began = performance.now() }, { prepend: true })
	ctx.on('agent/created', () => { globalThis.listenersMs = performance.now() - began })`

// resume opens the same saved session on a newly booted host, with the plugin and without.
func (b *bench) resume() string {
	hosts := map[string]*harness.Host{withPlugin: b.start(withPlugin, b.session.Tools), unhidden: b.start(unhidden, b.session.Tools)}
	author := newAgent(hosts[withPlugin], withPlugin)
	loaded := b.session.Tools[:20]
	b.play(author, each(loaded, load)...)
	b.play(author, append(pings(8), load(loaded[0]), harness.Call(names.ToolList, nil))...)
	var log json.RawMessage
	hosts[withPlugin].Eval(lengthen, harness.Row{"agent": author.ID, "length": sessionEvents}, &log)

	const id = "session-long"
	times, waits := samples{}, samples{}
	var contenders []func()
	for variant, host := range hosts {
		host.Eval(save, harness.Row{"agent": id, "log": log}, nil)
		host.Stop()
		contenders = append(contenders, func() {
			host.Boot()
			defer host.Stop()
			// The host unpacks a native module for its first session, which takes long and varies.
			host.NewAgent()
			agent := host.Agent(id)
			host.Eval(timeListeners, nil, nil)
			times.time(variant, agent.Resume)
			var waited float64
			host.Eval(`return globalThis.listenersMs`, nil, &waited)
			waits.add(variant, waited)
			tools := agent.Tools()
			if !slices.Contains(tools, loaded[0].Name) || slices.Contains(tools, b.session.Tools[len(loaded)].Name) != (variant == unhidden) {
				b.t.Fatalf("%s, the resumed agent has the wrong tools\n%s", variant, host.Stderr())
			}
		})
	}
	inTurns(b.rounds, contenders...)
	table := report.NewTable("", withPlugin, "Without")
	table.Row("Resuming 50,000 events, ms", figure(times.median(withPlugin)), figure(times.median(unhidden)))
	table.Row("Of that, waiting for plugins, ms", figure(waits.median(withPlugin)), figure(waits.median(unhidden)))
	targets := report.NewTargets()
	targets.AtMost("Added to the resume", "%.0f ms", 200, waits.extra(withPlugin, unhidden))
	return table.String() + "\n" + targets.String()
}
