import { toWire } from '../sidecar/catalogs.js'

/** @import { Constants, Definition, Fact, Session, SessionEvent } from '../types.js' */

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
    const newestHeader = events.findLast((event) => event.type === 'request/header')
    return events.flatMap((event) => this.#fact(event, event === newestHeader) ?? [])
  }

  /**
   * @param {SessionEvent} event
   * @param {boolean} isNewestHeader
   * @returns {Fact | undefined}
   */
  #fact({ type, seq, data, surfaceOp, sourceEventSeqs }, isNewestHeader) {
    // Pruning repeats a result, with its meta, in the event that replaces it.
    if (surfaceOp?.op === 'replace') return { kind: 'replaced', seq, seqs: sourceEventSeqs }
    switch (type) {
      case 'step/start':
        return { kind: 'step', seq }
      case 'request/header': {
        const { config, tools = [] } = data.header
        return { kind: 'header', seq, model: routeName(config), tools: this.#declared(tools, isNewestHeader) }
      }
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
   * @param {{ error?: { code?: string }, meta?: unknown }} data
   * @param {Fact} fact
   */
  #result({ error, meta }, fact) {
    const isEntry = this.#constants.entryNames.includes(fact.name ?? '')
    if (isEntry) return { ...fact, code: error?.code, meta }
    return { ...fact, code: error?.code, failed: fact.failed || undefined }
  }

  /**
   * A header written without the plugin can list thousands of tools, none of which matter.
   * @param {Definition[]} tools
   * @param {boolean} whole
   */
  #declared(tools, whole) {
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
