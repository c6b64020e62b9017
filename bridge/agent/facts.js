import { permissionPreset, readEvents, toolUpdateOf } from '../hosts/services.js'
import { History, historyBytes, routeName } from './history.js'

/** @import { PlannedAgent } from './agent.js' */
/** @import { Running } from '../sidecar/sidecar.js' */
/** @import { Mismatch, Route, SessionEvent } from '../types.js' */

let opened = 0

/** The user stopped the turn before the sidecar had answered. */
export class Cancelled extends Error {}

/** Sends the sidecar what is new about one agent, and a new sidecar everything again. */
export class Facts {
  /** The route of the next request. @type {Route} */
  route = {}
  /** The text of the sections that leave the prompt. Replaced, never changed. @type {Record<string, string>} */
  guidance = {}
  /** Held until a plan has been made with it. @type {Mismatch | undefined} */
  mismatch
  answeredLoad = false
  /** The messages and skills that no request has carried yet. @type {string[]} */
  heard = []
  /** Whether pruning or compaction has changed the history since the last plan. */
  historyReplaced = false
  // Not the session's id: a session can be resumed before its last agent has gone.
  #id = String(++opened)
  #planned
  /** @type {{ sections?: string[], collected?: string[], loaded?: boolean }} */
  #step = {}
  /** How many of the heard texts the step under way was planned with. */
  #heardByStep = 0
  /** @type {Promise<string | undefined> | undefined} */
  #toolUpdate
  /** What one sidecar has been sent. @type {{ running: Running, history: History, unsent: SessionEvent[], scope?: object, guidance?: object, habits?: object } | undefined} */
  #sent
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve()
  #closed = false

  /** @param {PlannedAgent} planned */
  constructor(planned) {
    this.#planned = planned
  }

  /**
   * Notes what is known of the next request.
   * @param {Route} route
   * @param {{ sections?: string[], collected?: string[] }} [step]
   */
  describeStep(route, { sections = this.#step.sections, collected } = {}) {
    this.route = route
    this.#heardByStep = this.heard.length
    this.#toolUpdate = toolUpdateOf(this.#planned.plugin.ctx, route)
    this.#step = { sections, collected, loaded: this.answeredLoad }
  }

  /** @param {SessionEvent} event */
  observe(event) {
    if (event.type === 'step/start') {
      this.heard = this.heard.slice(this.#heardByStep)
      this.#heardByStep = 0
    }
    if (event.surfaceOp?.op === 'replace') this.historyReplaced = true
    if (this.#sent?.running.connection.failure) this.#sent = undefined
    this.#sent?.unsent.push(event)
  }

  /**
   * Calls a method with everything new about the agent. Calls go out one at a time, in order.
   * @param {string} method
   * @param {object} [params]
   * @param {AbortSignal} [signal] ends the wait, not the call
   * @returns {Promise<any>}
   */
  send(method, params, signal) {
    const { sidecar } = this.#planned.plugin
    const result = this.#queue.then(() => sidecar.use((running) => this.#exchange(running, method, params)))
    this.#queue = result.catch(() => {})
    return new Promise((resolve, reject) => {
      const cancel = () => reject(new Cancelled())
      signal?.addEventListener('abort', cancel)
      result.then(resolve, reject).finally(() => signal?.removeEventListener('abort', cancel))
      if (signal?.aborted) cancel()
    })
  }

  close() {
    this.#closed = true
    this.#forget()
  }

  /**
   * @param {Running} running
   * @param {string} method
   * @param {object} [params]
   */
  async #exchange(running, method, params) {
    const { plugin, agent, access, session, plan, workspace } = this.#planned
    const { ctx, catalogs, store } = plugin
    this.#assertOpen()
    const { catalog, scope } = access.read()
    // Held, because another reading during the awaits below would drop it from the sidecar.
    catalog.users++
    try {
      await catalogs.send(running, catalog)
      let open
      let sent = this.#sent
      if (sent?.running !== running) {
        open = { subagent: session.header.origin === 'subagent', inherited: session.inheritedEventCount, plan }
        sent = { running, history: new History(running.constants), unsent: [] }
        // Listening starts before the read, so nothing is missed. The fold skips what comes twice.
        this.#sent = sent
        const logged = await readEvents(ctx, agent)
        sent.unsent = [...logged, ...sent.unsent]
      }
      const habits = await store.habitsOf(workspace)
      const [step, model] = [this.#step, routeName(this.route)]
      const route = { model, toolUpdate: await this.#toolUpdate, permissions: permissionPreset(ctx, agent) }
      this.#assertOpen()
      const facts = {
        ...step,
        agent: this.#id,
        open,
        route,
        catalog: catalog.id,
        events: sent.history.facts(sent.unsent.splice(0)),
        // Before the first step nothing needs it, and the host would have to derive a resumed session's messages early.
        historyBytes:
          step.sections || this.heard.length > 0
            ? historyBytes(session, running.constants.longHistoryBytes)
            : undefined,
        scope: sent.scope === scope ? undefined : scope,
        guidance: sent.guidance === this.guidance ? undefined : this.guidance,
        habits: sent.habits === habits ? undefined : habits,
        heard: this.heard,
        mismatch: this.mismatch,
      }
      Object.assign(sent, { scope, habits, guidance: this.guidance })
      if (method === 'agent/plan') Object.assign(this, { mismatch: undefined, historyReplaced: false })
      return await running.connection.request(method, { ...facts, ...params })
    } catch (error) {
      // It isn't known how much arrived, so the next call starts afresh.
      this.#forget()
      throw error
    } finally {
      catalogs.release(catalog)
    }
  }

  #forget() {
    this.#sent?.running.connection.notify('agent/close', { agent: this.#id })
    this.#sent = undefined
  }

  #assertOpen() {
    if (this.#closed) throw new Error('the agent has ended')
  }
}
