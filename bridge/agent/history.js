import { toWire } from '../sidecar/catalogs.js'

/** @import { Constants, Definition, Fact, Failure, Session, SessionEvent } from '../types.js' */

/** The `source.kind` of the plugin's own messages. */
export const NOTE_SOURCE = 'tool-search'

/** As much of a prompt or an error as the sidecar reads. */
const TEXT_CHARS = 4000

/** Reduces a session's events, in order, to the facts that the sidecar folds. */
export class History {
  #constants
  /** The name of each tool call and command that has yet to end. @type {Map<string, string>} */
  #started = new Map()

  /** @param {Constants} constants */
  constructor(constants) {
    this.#constants = constants
  }

  /** @param {readonly SessionEvent[]} events */
  facts(events) {
    // Only the newest header and prompt are needed whole, which keeps the replay of a long log short.
    const newest = [
      events.findLast(({ type }) => type === 'request/header'),
      events.findLast(({ type, data }) => type === 'user/message' && data.source?.kind === 'user'),
    ]
    return events.flatMap((event) => this.#fact(event, newest.includes(event)) ?? [])
  }

  /**
   * @param {SessionEvent} event
   * @param {boolean} isNewest
   * @returns {Fact | undefined}
   */
  #fact({ type, seq, data, surfaceOp, sourceEventSeqs }, isNewest) {
    // Pruning repeats a result, with its meta, in the event that replaces it.
    if (surfaceOp?.op === 'replace') return { kind: 'replaced', seq, seqs: sourceEventSeqs }
    switch (type) {
      case 'step/start':
        return { kind: 'step', seq }
      case 'user/message':
        if (data.source?.kind === NOTE_SOURCE)
          return { kind: 'note', seq, meta: data.source.record, bytes: Buffer.byteLength(textOf(data)) }
        if (data.source?.kind !== 'user') return undefined
        return { kind: 'prompt', seq, text: isNewest ? textOf(data).slice(0, TEXT_CHARS) : undefined }
      case 'request/header': {
        /** @type {{ config: object, tools?: Definition[] }} */
        const { config, tools = [] } = data.header
        return {
          kind: 'header',
          seq,
          model: routeName(config),
          series: data.startsSeries || data.reason === 'series',
          names: tools.map((tool) => tool.name),
          tools: this.#definitions(tools, isNewest),
        }
      }
      case 'assistant/message': {
        const { inputTokens = 0, cacheWriteTokens = 0, cacheReadTokens, outputTokens } = data.usage ?? {}
        return {
          kind: 'reply',
          seq,
          tokens: { uncached: inputTokens + cacheWriteTokens, cached: cacheReadTokens, output: outputTokens },
        }
      }
      case 'turn/end':
        return { kind: 'turnEnd', seq, ...(data.reason?.kind === 'error' && failureFact(data.reason.error)) }
      case 'tool/call':
      case 'command/run':
        this.#started.set(data.callId ?? data.commandId, data.name)
        return undefined
      case 'tool/result': {
        const { callId, failed } = resultOf({ type, seq, data })
        if (callId === undefined) return undefined
        return this.#result(data, { kind: 'result', seq, name: this.#end(callId), failed })
      }
      case 'tool/ptc-dispatch':
        return this.#result(data, { kind: 'result', seq, name: data.name, failed: data.isError, nested: true })
      case 'compaction/end':
        return { kind: 'compaction', seq, manual: data.turn === null, failed: data.error !== undefined }
      case 'command/done':
        return { kind: 'command', seq, name: this.#end(data.commandId), failed: data.kind !== 'success' }
      default:
        return undefined
    }
  }

  /** @param {string} id */
  #end(id) {
    const name = this.#started.get(id)
    this.#started.delete(id)
    return name
  }

  /**
   * @param {{ error?: { code?: string }, meta?: object, message?: { content: unknown[] } }} data
   * @param {Fact} fact
   */
  #result({ error, meta, message }, fact) {
    const result = { ...fact, code: error?.code, failed: fact.failed || undefined }
    if (!this.#constants.entryNames.includes(fact.name ?? '')) return result
    // The meta of a tool inside tool_call is that tool's own affair, and can be large.
    return {
      ...result,
      meta: meta && { ...meta, inner: undefined },
      bytes: message && Buffer.byteLength(textOf(message)),
    }
  }

  /**
   * A header written without the plugin can list thousands of tools, whose definitions don't matter.
   * @param {Definition[]} tools
   * @param {boolean} whole
   */
  #definitions(tools, whole) {
    const entries = tools.filter((tool) => this.#constants.entryNames.includes(tool.name))
    return (whole && entries.length > 0 ? tools : entries).map((tool) =>
      toWire(tool, this.#constants.maxDefinitionBytes),
    )
  }
}

/**
 * @param {SessionEvent} event a `tool/result` or `tool/ptc-dispatch`
 * @returns {{ callId: string, failed: boolean }}
 */
export function resultOf({ data }) {
  return {
    callId: data.subCallId ?? data.message?.source?.callId,
    failed: (data.isError ?? data.message?.isError) === true,
  }
}

/** @param {Failure} failure */
export function failureFact({ code, message }) {
  return { code, text: String(message).slice(0, TEXT_CHARS) }
}

/** @param {{ content: unknown[] }} message or a tool's result */
export function textOf({ content }) {
  return content.flatMap((/** @type {any} */ block) => (block.type === 'text' ? block.text : [])).join('\n')
}

/** @param {{ provider?: string, model?: string }} route */
export function routeName({ provider, model }) {
  return `${provider}/${model}`
}

/**
 * Measures the conversation, but no further than the sidecar cares.
 * @param {Session} session
 * @param {number} enough
 */
export function historyBytes(session, enough) {
  let bytes = 0
  for (const { role, content } of session.deriveMessages()) {
    if (role !== 'system') bytes += Buffer.byteLength(JSON.stringify(content))
    if (bytes >= enough) break
  }
  return bytes
}
