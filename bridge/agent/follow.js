// Listens to the host, and hands each event to the agent that it is about.
import { invokedSkills } from '../hosts/services.js'
import { PlannedAgent } from './agent.js'
import { errorInfo, withWholeFailures } from './entries.js'
import { refusalFor } from './gate.js'
import { textOf } from './history.js'
import { afterFailure, recover, withNote } from './notes.js'
import { shapeRequest } from './request.js'

/** @import { Agent, Assembly, AssemblyContext, Execution, Failure, Plugin, PreStep, Session, SessionEvent, ToolResult } from '../types.js' */
/** @typedef {(about: { agent?: Agent }) => PlannedAgent | undefined} Find */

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
  followTexts(plugin, find)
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

  /** @type {(payload: { agent: Agent, step: number, signal: AbortSignal }, next: () => Promise<PreStep>) => Promise<PreStep>} */
  const preStep = async (payload, next) => {
    const decision = await next()
    const agent = find(payload)
    return (await agent?.guarded(() => withNote(agent, payload, decision))) ?? decision
  }
  /** @type {(payload: { agent: Agent, failure: Failure, signal: AbortSignal }, next: () => Promise<any>) => Promise<unknown>} */
  const requestError = async (payload, next) => {
    const action = await next()
    const agent = find(payload)
    await agent?.guarded(() => afterFailure(agent, payload, action?.kind === 'retry'))
    return action
  }
  // First in line, so that both see what a compaction among the other listeners has done.
  ctx.on('agent/pre-step', preStep, { prepend: true })
  ctx.on('agent/request-error', requestError, { prepend: true })
  ctx.on('agent/status', (/** @type {{ agent: Agent }} */ payload) => {
    const agent = find(payload)
    if (agent?.idle) void agent.guarded(() => recover(agent))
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
}

/**
 * Passes on the texts that may name tools: the user's messages, a subagent's prompts, and skills.
 * @param {Plugin} plugin
 * @param {Find} find
 */
function followTexts({ ctx, host }, find) {
  const hear = (/** @type {PlannedAgent} */ agent, /** @type {string} */ text, /** @type {boolean} */ invokes) => {
    agent.facts.heard.push(text)
    const readSkills = async () => agent.facts.heard.push(...(await invokedSkills(ctx, agent.agent, text)))
    agent.hearing = Promise.all([agent.hearing, invokes && agent.guarded(readSkills)]).then(() => {})
    return host.heard(agent, agent.hearing)
  }
  ctx.on('agent/inbox/inserted', (/** @type {{ agent: Agent, message: any }} */ payload) => {
    const agent = find(payload)
    const kind = payload.message.source?.kind
    const fromParent = kind === 'agent-message' && agent?.session.header.origin === 'subagent'
    if (kind === 'user' || fromParent) void agent?.guarded(() => hear(agent, textOf(payload.message), kind === 'user'))
  })
  /** @type {(exec: Execution, result: ToolResult, next: () => Promise<{ kind: string }>) => Promise<unknown>} */
  const afterSkill = async (exec, result, next) => {
    const decision = await next()
    const agent = exec.name === 'skill' && !result.isError && decision.kind === 'accept' ? find(exec) : undefined
    await agent?.guarded(() => hear(agent, textOf(result), false))
    return decision
  }
  ctx.on('tools/post-execute', afterSkill, { prepend: true })
}
