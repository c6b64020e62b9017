import { Access } from './access.js'
import { defineEntry } from './entries.js'
import { resultOf, routeName } from './history.js'
import { permissionPreset, RUN_CODE, toolUpdateOf } from './host.js'
import { log, messageOf } from './log.js'
import { Reporter } from './reporter.js'

/** @import { Catalogs } from './catalogs.js' */
/** @import { Registry } from './registry.js' */
/** @import { Sidecar } from './sidecar.js' */
/** @import { Agent, Answer, Context, Plan, SessionEvent } from './types.js' */
/** @typedef {{ ctx: Context, sidecar: Sidecar, registry: Registry, catalogs: Catalogs, notify: (line: string) => void }} Shared */

/** Follows one agent through its steps. */
export class Link {
  /** The runtime context of the newest plan. */
  context = ''
  /** Text for the result of the program that is running. @type {string[]} */
  attachments = []
  /** A plan that has to wait for the end of this step. @type {{ plan: Plan | null } | undefined} */
  #deferred
  /** Answers whose results haven't been logged, by call. @type {Map<string, Answer>} */
  #offers = new Map()
  #historyReplaced = false
  #closed = false

  /**
   * @param {Agent} agent
   * @param {Shared} shared
   */
  constructor(agent, shared) {
    this.agent = agent
    this.shared = shared
    this.access = new Access(agent, shared, (definition) => defineEntry(this, definition))
    /** @type {Reporter} */
    this.reporter = new Reporter(agent, this.access, shared)
  }

  /** Plans while no request is being prepared, so that the next one is collected under the right mask. */
  async planAhead() {
    await this.guarded(async () => {
      await this.describeStep(this.agent.options, { sections: this.reporter.step.sections })
      const plan = await this.fetchPlan()
      if (this.agent.status !== 'running') this.follow(plan, false)
    })
  }

  /**
   * @param {{ provider?: string, model?: string }} route
   * @param {{ sections?: string[], collected?: string[] }} facts
   */
  async describeStep(route, facts) {
    const { ctx } = this.shared
    const toolUpdate = await toolUpdateOf(ctx, route)
    this.reporter.step = {
      ...facts,
      route: { model: routeName(route), toolUpdate, permissions: permissionPreset(ctx, this.agent) },
    }
  }

  /** @returns {Promise<Plan | null>} */
  async fetchPlan() {
    this.#historyReplaced = false
    const { plan, notice, breaches = [] } = await this.reporter.request('agent/plan')
    if (notice) this.shared.notify(notice)
    for (const breach of breaches) this.shared.ctx.emit('tool-search/breach', this.agent.session.id, breach)
    return plan
  }

  /**
   * @param {Plan | null} plan
   * @param {boolean} afterStep whether this step's tools are already fixed
   */
  follow(plan, afterStep) {
    if (this.#closed) return
    this.#deferred = afterStep ? { plan } : undefined
    if (!afterStep) this.access.replace(plan)
    this.context = this.access.plan ? (plan?.context ?? '') : ''
  }

  /** A compaction runs after the step was planned. Its tools stay, but what it removed must come back in this request. */
  async refreshContext() {
    if (!this.#historyReplaced || !this.access.plan) return
    await this.guarded(async () => {
      this.context = (await this.fetchPlan())?.context ?? this.context
    })
  }

  /**
   * @param {string} callId
   * @param {Answer} answer
   */
  offer(callId, answer) {
    if (answer.grant) this.#offers.set(callId, answer)
  }

  /** Masks the tools that have appeared since the last plan. */
  cover() {
    if (this.access.plan) this.access.scan()
  }

  /** @param {SessionEvent} event */
  observe(event) {
    this.reporter.observe(event)
    if (event.surfaceOp?.op === 'replace') this.#historyReplaced = true
    switch (event.type) {
      case 'turn/start':
      case 'step/end':
        this.#offers.clear()
        this.attachments = []
        this.access.setOpen(false)
        if (this.#deferred) this.access.adopt(this.#deferred.plan)
        this.#deferred = undefined
        this.cover()
        break
      case 'step/start':
        this.access.beginStep()
        break
      case 'tool/call':
        // Any later, and the host has already looked for the tool's way of showing images.
        if (event.data.name === RUN_CODE || this.access.isInline(event.data.name)) this.access.setOpen(true)
        break
      case 'tool/result':
      case 'tool/ptc-dispatch':
        this.#settle(resultOf(event))
        break
      case 'compaction/end':
        if (this.agent.status !== 'running') void this.planAhead()
        break
    }
  }

  /**
   * Runs something that must never cost the user a turn.
   * @template T
   * @param {() => T | Promise<T>} action
   * @returns {Promise<T | undefined>}
   */
  async guarded(action) {
    try {
      return await action()
    } catch (error) {
      this.report(error)
      return undefined
    }
  }

  /** @param {unknown} error */
  report(error) {
    if (!this.#closed && error !== this.shared.sidecar.outage) this.shared.notify(messageOf(error))
  }

  close() {
    this.#closed = true
    this.reporter.close()
    try {
      this.access.dispose()
    } catch (error) {
      log(`could not restore an agent's tools: ${messageOf(error)}`)
    }
  }

  /**
   * A selection counts once it is logged, since another plugin can still block its result.
   * @param {{ callId: string, failed: boolean }} result
   */
  #settle({ callId, failed }) {
    const answer = this.#offers.get(callId)
    this.#offers.delete(callId)
    if (!answer?.grant || failed) return
    this.access.grant(answer.grant)
    if (answer.attachment) this.attachments.push(answer.attachment)
  }
}
