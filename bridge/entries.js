import { RpcError } from './connection.js'
import { executeInside, fixesTools } from './host.js'
import { messageOf } from './log.js'

/** @import { Link } from './link.js' */
/** @import { Answer, Definition, Execution, Refusal, ToolResult } from './types.js' */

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
 * @param {Link} link
 * @param {Definition} definition
 */
export function defineEntry(link, definition) {
  // Entries run one at a time, and the host renders each result before it starts the next.
  /** @type {{ content: unknown[], meta: unknown }} */
  let shown = { content: [], meta: {} }
  return {
    ...definition,
    output: {
      schema: link.shared.sidecar.constants?.valueSchema,
      render: () => shown.content,
      presentationMeta: () => shown.meta,
    },
    /**
     * @param {unknown} args
     * @param {Execution} exec
     */
    async execute(args, exec) {
      const answer = await ask(link, definition.name, args, exec)
      if (answer.refusal) {
        const { text } = answer.refusal
        fail(exec, {
          isError: true,
          content: [{ type: 'text', text }],
          error: { message: text, info: errorInfo(answer.refusal) },
        })
      }
      if (answer.run) {
        shown = await forward(link, answer.run, exec)
        return {}
      }
      link.offer(exec.callId, answer)
      shown = { content: [{ type: 'text', text: answer.value?.text }], meta: answer.meta }
      return answer.value
    },
  }
}

/**
 * @param {Link} link
 * @param {string} name
 * @param {unknown} args
 * @param {Execution} exec
 * @returns {Promise<Answer>}
 */
async function ask(link, name, args, { callId, signal }) {
  try {
    return await unlessAborted(
      link.reporter.request('agent/call', { callId, name, arguments: JSON.stringify(args) }),
      signal,
    )
  } catch (error) {
    if (signal.aborted) return { value: { text: '' } } // The host turns any value into its own "aborted" result.
    if (error instanceof RpcError) throw error
    const working = fixesTools(link.shared.ctx) ? 'The tools in your list' : 'Loaded tools, called by their own names,'
    throw new Error(`${name} is unavailable for now: ${messageOf(error)}. ${working} still work.`)
  }
}

/**
 * @template T
 * @param {Promise<T>} promise
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export function unlessAborted(promise, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason)
    signal?.addEventListener('abort', abort)
    promise.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort))
    if (signal?.aborted) abort()
  })
}

/**
 * Runs tool_call's inner call, and passes on everything that it produced.
 * @param {Link} link
 * @param {{ name: string, arguments: object }} call
 * @param {Execution} exec
 */
async function forward(link, call, exec) {
  link.access.setOpen(true)
  const {
    isError,
    content,
    error,
    additionalContexts = [],
    concludesTurn,
  } = await executeInside(link.shared.ctx, exec, call, link.route)
  const meta = { name: call.name }
  for (const context of additionalContexts) exec.deferContext(context)
  if (isError) fail(exec, { isError, content, error, meta })
  if (concludesTurn) exec.concludeTurn()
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
