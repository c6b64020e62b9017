// Listens to the host, and hands each event to the agent that it is about.
import { RUN_CODE } from '../hosts/services.js'
import { PlannedAgent } from './agent.js'
import { errorInfo, withWholeFailures } from './entries.js'
import { refusalFor } from './gate.js'
import { shapeRequest } from './request.js'

/** @import { Agent, Assembly, AssemblyContext, Execution, Plugin, Session, SessionEvent, ToolResult } from '../types.js' */
/** @typedef {(about: { agent?: Agent }) => PlannedAgent | undefined} Find */

// After the host's own facts, which change more rarely.
const CONTEXT_ORDER = 1000

/** @param {Plugin} plugin */
export async function followAgents(plugin) {
  const { ctx, agents } = plugin
  /** @type {Find} */
  const find = ({ agent }) => agent && agents.get(agent.session)
  const adopt = (/** @type {Agent} */ agent) => {
    const planned = find({ agent }) ?? new PlannedAgent(agent, plugin)
    agents.set(agent.session, planned)
    return planned.planAhead()
  }
  ctx.on('agent/created', (/** @type {{ agent: Agent }} */ { agent }) => adopt(agent))
  ctx.on('agent/disposed', (/** @type {{ agent: Agent }} */ { agent }) => {
    find({ agent })?.close()
    agents.delete(agent.session)
  })
  ctx.on('session/event', (/** @type {Session} */ session, /** @type {SessionEvent} */ event) => {
    const agent = agents.get(session)
    void agent?.guarded(() => agent.observe(event))
  })
  followRequests(plugin, find)
  followCalls(plugin, find)
  await Promise.all(ctx.agents.list().map(adopt))
}

/**
 * @param {Plugin} plugin
 * @param {Find} find
 */
function followRequests({ ctx }, find) {
  /** @type {(draft: Assembly, context: AssemblyContext, next: () => Promise<Assembly>) => Promise<Assembly>} */
  const assemble = (_draft, context, next) => {
    const agent = find(context)
    return agent ? shapeRequest(agent, context, next) : next()
  }
  ctx.on('system-prompt/assemble', assemble, { prepend: true })

  // A compaction runs after the step was planned. Its tools stay, but what it removed must come back in this request.
  const thenRefresh = async (/** @type {{ agent: Agent }} */ payload, /** @type {() => Promise<unknown>} */ next) => {
    const decision = await next()
    const agent = find(payload)
    if (agent?.facts.historyReplaced && agent.access.hides) await agent.guarded(() => agent.requestPlan())
    return decision
  }
  ctx.on('agent/pre-step', thenRefresh, { prepend: true })
  ctx.on('agent/request-error', thenRefresh, { prepend: true })
  ctx.systemPrompt.context({
    name: 'tool-search',
    order: CONTEXT_ORDER,
    required: true,
    interpolate: false,
    text: (/** @type {AssemblyContext} */ context) =>
      (find(context)?.access.hides && find(context)?.plan?.context) || '',
  })
}

/**
 * @param {Plugin} plugin
 * @param {Find} find
 */
function followCalls({ ctx }, find) {
  const gate = async (/** @type {Execution} */ exec, /** @type {() => Promise<unknown>} */ next) => {
    const agent = find(exec)
    const refusal = agent && (await agent.guarded(() => refusalFor(agent, exec)))
    return refusal ? { kind: 'deny', reason: refusal.text, info: errorInfo(refusal) } : next()
  }
  // First in line, so that nobody is asked to approve a call that can't run.
  ctx.on('tools/pre-execute', gate, { prepend: true })
  ctx.on('tools/execute', withWholeFailures)

  ctx.on(
    'tools/post-execute',
    async (/** @type {Execution} */ exec, /** @type {ToolResult} */ result, /** @type {() => Promise<any>} */ next) => {
      const decision = await next()
      const attachments = exec.name === RUN_CODE ? (find(exec)?.attachments.splice(0) ?? []) : []
      if (attachments.length === 0 || decision.kind !== 'accept' || 'value' in decision) return decision
      return {
        ...decision,
        content: [...(decision.content ?? result.content), { type: 'text', text: `\n${attachments.join('\n')}` }],
      }
    },
    // Outside the host's spill policy, which would cut the definitions along with a long output.
    { prepend: true },
  )
}
