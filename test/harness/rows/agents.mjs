// Commands that create agents and run their turns.
import { installModelSelection } from '@deepseek-ai/dsh-agent'
import { createUserMessage } from '@deepseek-ai/dsh-llm'
import { buildForkSeed } from '@deepseek-ai/dsh-session/fork'

export function liveAgent(ctx, id) {
  const agent = ctx.agents.get(id)
  if (!agent) throw new Error(`no live agent ${id}`)
  return agent
}

export function userMessage(text, source) {
  return createUserMessage({ content: [{ type: 'text', text }], source })
}

export function agentCommands(ctx) {
  const owned = new Map()
  const runningCommands = new Map()
  const readEvents = async (id) => (await ctx.get('sessionQuery').readSession(id)).events

  async function open(id, model, start) {
    const fallback = ctx.agentDefaultModel.currentSelection()
    const selection = { current: { provider: fallback.provider, model: model || fallback.model } }
    const handle = await start({
      agentOptions: selection.current,
      setup: (agentCtx) => void installModelSelection(agentCtx, selection),
    })
    owned.set(id, { handle, selection })
    handle.agent.model?.select(selection.current)
    await handle.agent.whenIdle()
  }

  async function forkOf(parent) {
    const events = await readEvents(parent)
    return {
      seed: buildForkSeed(events, events.length - 1),
      inheritedEventCount: events.length,
      meta: { cwd: process.cwd(), parentSession: parent, isSeeded: true },
    }
  }

  // A subagent that finishes wakes its parent, so one idle moment is not yet rest.
  async function rest(agent) {
    for (;;) {
      await agent.whenIdle()
      const seq = agent.session.seq
      const waited = await ctx.get('subagents')?.waitForChildren(agent)
      if (!waited && agent.status === 'idle' && agent.session.seq === seq) return
    }
  }

  return {
    async create({ agent: id, model, parent }) {
      const origin = parent ? await forkOf(parent) : { meta: { cwd: process.cwd() } }
      await open(id, model, (options) => ctx.agents.create({ sessionId: id, ...origin, ...options }))
    },

    resume: ({ agent: id, model }) =>
      open(id, model, (options) => ctx.agents.resume({ resumeSessionId: id, ...options })),

    async dispose({ agent: id }) {
      await owned.get(id).handle.dispose()
      owned.delete(id)
    },

    setModel({ agent: id, model }) {
      const { handle, selection } = owned.get(id)
      selection.current = { ...selection.current, model }
      // After 0.2.1 the agent holds the selection.
      handle.agent.model?.select(selection.current)
    },

    async turn({ agent: id, prompt }) {
      const agent = liveAgent(ctx, id)
      let reason
      let failure
      const listeners = [
        ctx.on('session/event', (session, event) => {
          if (session === agent.session && event.type === 'turn/end') reason = event.data.reason
        }),
        ctx.on('agent/error', (event) => {
          if (event.agent === agent) failure = event.error
        }),
      ]
      try {
        agent.followup(userMessage(prompt, { kind: 'user' }))
        await rest(agent)
        await ctx.sessions.flush(agent.session)
      } finally {
        for (const stop of listeners) stop()
      }
      return { end: reason?.kind ?? 'error', error: (reason?.error ?? failure)?.message }
    },

    cancel({ agent: id }) {
      runningCommands.get(id)?.abort()
      liveAgent(ctx, id).cancel({ kind: 'user' })
    },

    async command({ agent: id, line }) {
      const agent = liveAgent(ctx, id)
      const controller = new AbortController()
      runningCommands.set(id, controller)
      try {
        const execution = await ctx.get('commands').execute(agent, line, [], controller.signal)
        return execution?.result ?? { kind: 'error', text: `no such command: ${line}` }
      } catch (error) {
        return { kind: 'error', text: error.message }
      } finally {
        runningCommands.delete(id)
        await agent.whenIdle()
        await ctx.sessions.flush(agent.session)
      }
    },

    events: ({ agent: id }) => readEvents(id),
  }
}
