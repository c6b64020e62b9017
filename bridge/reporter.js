import { History, historyBytes } from './history.js'
import { readEvents } from './host.js'

/** @import { Access } from './access.js' */
/** @import { Shared } from './link.js' */
/** @import { Running } from './sidecar.js' */
/** @import { Agent, SessionEvent } from './types.js' */

let opened = 0

/** Keeps the sidecar told about one agent, and tells a new sidecar everything again. */
export class Reporter {
  /** The facts of the request being prepared. @type {{ route?: object, sections?: string[], collected?: string[] }} */
  step = {}
  /** The text of the sections that leave the prompt. Replaced, never changed. @type {Record<string, string>} */
  guidance = {}
  // Not the session's id: a session can be resumed before its last agent has gone.
  #id = String(++opened)
  #agent
  #access
  #shared
  /** @type {{ running: Running, history: History, unsent: SessionEvent[], scope?: object, guidance?: object } | undefined} */
  #told
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve()
  #closed = false

  /**
   * @param {Agent} agent
   * @param {Access} access
   * @param {Shared} shared
   */
  constructor(agent, access, shared) {
    this.#agent = agent
    this.#access = access
    this.#shared = shared
  }

  /** @param {SessionEvent} event */
  observe(event) {
    if (this.#told?.running.connection.failure) this.#told = undefined
    this.#told?.unsent.push(event)
  }

  /**
   * Calls a method with everything new about the agent. Calls go out one at a time, in order.
   * @param {string} method
   * @param {object} [params]
   * @returns {Promise<any>}
   */
  request(method, params) {
    const result = this.#queue.then(() =>
      this.#shared.sidecar.use((running) => this.#exchange(running, method, params)),
    )
    this.#queue = result.catch(() => {})
    return result
  }

  close() {
    this.#closed = true
    this.#told?.running.connection.notify('agent/close', { agent: this.#id })
    this.#told = undefined
  }

  /**
   * @param {Running} running
   * @param {string} method
   * @param {object} [params]
   */
  async #exchange(running, method, params) {
    const { ctx, catalogs } = this.#shared
    const { session } = this.#agent
    this.#assertOpen()
    const { listing, scope } = this.#access.scan()
    // Held, because a rescan during the awaits below would drop it from the sidecar.
    listing.users++
    try {
      await catalogs.send(running, listing)
      let open
      let told = this.#told
      if (told?.running !== running) {
        open = { subagent: session.header.origin === 'subagent', inherited: session.inheritedEventCount }
        told = { running, history: new History(running.constants), unsent: [] }
        // Listening starts before the read, so nothing is missed. The fold skips what comes twice.
        this.#told = told
        const logged = await readEvents(ctx, this.#agent)
        told.unsent = [...logged, ...told.unsent]
      }
      this.#assertOpen()
      const facts = {
        ...this.step,
        agent: this.#id,
        open,
        catalog: listing.id,
        events: told.history.facts(told.unsent.splice(0)),
        // Before the first step nothing needs it, and the host would have to derive a resumed session's messages early.
        historyBytes: this.step.sections && historyBytes(session, running.constants.longHistoryBytes),
        scope: told.scope === scope ? undefined : scope,
        guidance: told.guidance === this.guidance ? undefined : this.guidance,
      }
      Object.assign(told, { scope, guidance: this.guidance })
      return await running.connection.request(method, { ...facts, ...params })
    } catch (error) {
      // It isn't known how much arrived, so the next call starts afresh.
      running.connection.notify('agent/close', { agent: this.#id })
      this.#told = undefined
      throw error
    } finally {
      catalogs.release(listing)
    }
  }

  #assertOpen() {
    if (this.#closed) throw new Error('the agent has ended')
  }
}
