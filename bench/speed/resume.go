package main

import (
	"slices"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/test/harness"
)

const (
	sessionEvents = 50_000
	sessionLoads  = 20
	longSession   = "session-long"
)

// saveLengthened saves a copy of a real session, with its last turn repeated until it is long enough.
const saveLengthened = `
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
	const handle = await ctx.agents.create({ sessionId: args.copy, seed: log, meta: { cwd: process.cwd() } })
	await ctx.sessions.flush(handle.agent.session)
	await handle.dispose()`

// timeListeners brackets the event in which the plugin prepares a new or resumed session, and reads its habits.
// The host's own part varies by more than that takes.
const timeListeners = `
	let began
	ctx.on('agent/created', () => { began = performance.now() }, { prepend: true })
	ctx.on('agent/created', () => { globalThis.listenersMs = performance.now() - began })`

func lastWait(host *harness.Host) (milliseconds float64) {
	host.Eval(`return globalThis.listenersMs`, nil, &milliseconds)
	return milliseconds
}

func (b *bench) saveLongSession(host *harness.Host, tools []catalog.Definition) {
	author, lastTurn := newAgent(host, harness.Flash), pings(10)
	if !host.Options.NoPlugin {
		for _, tool := range tools[:sessionLoads] {
			b.play(author, load(tool.Name))
		}
		lastTurn = append(pings(8), load(tools[0].Name), harness.Call(names.ToolList, nil))
	}
	b.play(author, lastTurn...)
	host.Eval(saveLengthened, harness.Row{"agent": author.ID, "copy": longSession, "length": sessionEvents}, nil)
}

func (b *bench) timeResume(s *samples, contender string, host *harness.Host, tools []catalog.Definition) {
	agent := host.Agent(longSession)
	s.time("Resuming a session of 50,000 events", contender, agent.Resume)
	s.add("Of that resume, waiting for plugins", contender, lastWait(host))
	visible := agent.Tools()
	if !slices.Contains(visible, tools[0].Name) || slices.Contains(visible, tools[sessionLoads].Name) != (contender == noPlugin) {
		b.t.Fatalf("%s: the resumed agent has the wrong tools\n%s", contender, host.Stderr())
	}
}
