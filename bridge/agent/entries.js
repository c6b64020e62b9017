import { messageOf } from '../log.js'
import { RpcError } from '../sidecar/connection.js'

/** @import { PlannedAgent } from './agent.js' */
/** @import { Agent, Answer, Call, Definition, Execution, Refusal, ToolResult } from '../types.js' */

/** The call that each agent's tool_call is running. @type {WeakMap<Agent, { callId: string, name: string }>} */
const forwarded = new WeakMap()

/** A throw can carry only a message, so the whole of a failed result waits here. @type {WeakMap<Execution, ToolResult>} */
const failures = new WeakMap()

/** @param {Refusal} refusal */
export function errorInfo({ code }) {
  return { name: 'ToolSearchRefusal', code }
}

/**
 * A `tools/execute` listener that puts an entry's own failed result in place of the host's.
 * @param {Execution} exec
 * @param {() => Promise<ToolResult>} next
 */
export async function withWholeFailures(exec, next) {
  const result = await next()
  return (result.isError && failures.get(exec)) || result
}

/**
 * Makes the host's tool for one of the sidecar's entry definitions.
 * @param {PlannedAgent} agent
 * @param {Definition} definition
 */
export function defineEntry(agent, definition) {
  // Entries run one at a time, and the host renders each result before it starts the next.
  /** @type {{ content: unknown[], meta: unknown }} */
  let shown = { content: [], meta: {} }
  return {
    ...definition,
    output: {
      schema: agent.plugin.sidecar.constants?.valueSchema,
      render: () => shown.content,
      presentationMeta: () => shown.meta,
    },
    /**
     * @param {unknown} args
     * @param {Execution} exec
     */
    async execute(args, exec) {
      const answer = await ask(agent, args, exec)
      if (answer.refusal) {
        const { text } = answer.refusal
        fail(exec, {
          isError: true,
          content: [{ type: 'text', text }],
          error: { message: text, info: errorInfo(answer.refusal) },
          ...(answer.meta && { meta: answer.meta }),
        })
      }
      if (answer.run) {
        shown = await forward(agent, answer.run, answer.meta, exec)
        return {}
      }
      shown = { content: [{ type: 'text', text: answer.value?.text }], meta: answer.meta }
      return answer.value
    },
  }
}

/**
 * @param {PlannedAgent} agent
 * @param {unknown} args
 * @param {Execution} exec
 * @returns {Promise<Answer>}
 */
async function ask(agent, args, exec) {
  try {
    return await agent.ask(exec, args)
  } catch (error) {
    if (exec.signal.aborted) return { value: { text: '' } } // The host turns any value into its own "aborted" result.
    if (error instanceof RpcError) throw error
    // These are the only words for the model that the sidecar can't supply.
    const working = agent.access.current?.inline.length
      ? 'Loaded tools, called by their own names,'
      : 'The tools in your list'
    throw new Error(`${exec.name} is unavailable for now: ${messageOf(error)}. ${working} still work.`)
  }
}

/**
 * Whether a call is the inner one of a tool_call, which the sidecar has allowed already.
 * @param {Execution} exec
 */
export function isForwarded({ agent, callId, name }) {
  const call = agent && forwarded.get(agent)
  return call?.callId === callId && call.name === name
}

/**
 * Runs tool_call's inner call, and passes on everything that it produced.
 * @param {PlannedAgent} planned
 * @param {Call & { remark?: string }} run
 * @param {object | undefined} ownMeta
 * @param {Execution} exec
 */
async function forward(planned, { remark, ...call }, ownMeta, exec) {
  const { agent, access, facts, plugin } = planned
  access.open([call.name])
  forwarded.set(agent, { callId: exec.callId, name: call.name })
  const result = await plugin.host.tools.executeInside(exec, call, facts.route).finally(() => forwarded.delete(agent))
  const { isError, error } = result
  const explain = () => facts.send('agent/explain', { ...call, arguments: JSON.stringify(call.arguments) }, exec.signal)
  const explanation = isError ? await planned.guarded(explain) : undefined
  const remarks = [explanation?.text, remark].filter(Boolean).map((text) => ({ type: 'text', text: `\n${text}` }))
  const content = [...result.content, ...remarks]
  const meta = result.meta === undefined ? ownMeta : { ...ownMeta, inner: result.meta }
  for (const context of result.additionalContexts ?? []) exec.deferContext(context)
  // A tool may throw anything when it is stopped, so its card needs to be told.
  if (isError) fail(exec, { isError, content, error, meta: exec.signal.aborted ? { ...meta, stopped: true } : meta })
  if (result.concludesTurn) exec.concludeTurn()
  return { content, meta }
}

/**
 * @param {Execution} exec
 * @param {ToolResult} result
 * @returns {never}
 */
function fail(exec, result) {
  failures.set(exec, result)
  throw new Error(result.error?.message)
}
