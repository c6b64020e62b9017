import { Access } from './access.js'
import { defineEntry } from './entries.js'
import { resultOf, routeName } from './history.js'
import {
  changesSilently,
  fixesTools,
  nextRoute,
  outsideSnapshot,
  permissionPreset,
  RUN_CODE,
  toolUpdateOf,
} from './host.js'
import { log, messageOf } from './log.js'
import { Reporter } from './reporter.js'
import { Watch } from './watch.js'

/** @import { Catalogs } from './catalogs.js' */
/** @import { Registry } from './registry.js' */
/** @import { Sidecar } from './sidecar.js' */
/** @import { Agent, Answer, Context, Execution, Plan, Route, SessionEvent } from './types.js' */
/** @typedef {{ ctx: Context, sidecar: Sidecar, registry: Registry, catalogs: Catalogs, notify: (line: string) => void }} Shared */

/** What can change the plan of an idle agent, besides its tools and our settings. */
const REPLANNING_EVENTS = ['agent-preset/selected', 'compaction/end', 'model/selection', 'permission/preset']

/** Follows one agent through its steps. */
export class Link {
  /** The route of the newest plan. @type {Route} */
  route = {}
  watch = new Watch()
  /** The newest plan that is made ahead. @type {Promise<unknown> | undefined} */
  #planning
  #context = ''
  #descriptions = 0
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

  /** The runtime context of the newest plan. */
  get context() {
    return this.access.plan ? this.#context : ''
  }

  get #idle() {
    return this.agent.status !== 'running'
  }

  /** Plans while no request is being prepared, so that the next one is collected under the right mask. */
  async planAhead() {
    if (!this.#idle || this.access.fault) return
    this.#planning = this.guarded(async () => {
      if (!(await this.describeStep(nextRoute(this.agent), { sections: this.reporter.step.sections }))) return
      const plan = await this.fetchPlan()
      if (this.#idle) this.follow(plan, false)
    })
    // A plan that was overtaken has put nothing in place.
    for (let awaited; awaited !== this.#planning; await awaited) awaited = this.#planning
  }

  /** Follows a change of what the plan rests on. Where a step can be corrected, its own plan is soon enough. */
  replan() {
    const { ctx } = this.shared
    if (!fixesTools(ctx) || !this.#idle) return
    const planning = this.planAhead()
    // /compact ends with a flush, and a queued prompt waits for that, so the new cycle's first request has its plan.
    const stop = ctx.on('session/flush', (/** @type {object} */ session) => session === this.agent.session && planning)
    void planning.then(stop)
  }

  /** An idle agent is covered when its next turn starts, but a new tool may have to be in that turn's first request. */
  toolsChanged() {
    const matters = this.access.plan && (!this.#idle || fixesTools(this.shared.ctx))
    // A scan changes our mask. Scanning at every change could go on for ever with a plugin that reacts in kind.
    if (!matters || !this.access.seesNewTool()) return
    if (this.#idle) this.replan()
    else this.cover()
  }

  /**
   * Notes the facts of the next request, and says whether no later description has overtaken them.
   * @param {Route} route
   * @param {{ sections?: string[], collected?: string[] }} facts
   */
  async describeStep(route, facts) {
    const { ctx } = this.shared
    const description = ++this.#descriptions
    const toolUpdate = await toolUpdateOf(ctx, route)
    if (description !== this.#descriptions) return false
    this.route = route
    this.reporter.step = {
      ...facts,
      route: { model: routeName(route), toolUpdate, permissions: permissionPreset(ctx, this.agent) },
    }
    return true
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
    this.#context = plan?.context ?? ''
  }

  /** A compaction runs after the step was planned. Its tools stay, but what it removed must come back in this request. */
  async refreshContext() {
    if (!this.#historyReplaced || !this.access.plan) return
    await this.guarded(async () => {
      this.#context = (await this.fetchPlan())?.context ?? this.#context
    })
  }

  /**
   * @param {string} callId
   * @param {Answer} answer
   */
  offer(callId, answer) {
    if (!answer.grant) return
    this.#offers.set(callId, answer)
    this.watch.noteLoad()
  }

  /**
   * The gate. If it can't judge, the mask is gone too, and the call is the host's affair.
   * @param {Execution} exec
   */
  refusalFor(exec) {
    try {
      return this.access.refusalFor(exec.name, this.access.isInline(exec.name) && outsideSnapshot(exec))
    } catch (error) {
      this.report(error)
      return undefined
    }
  }

  /**
   * Leaves the agent alone for good, if there is a reason to.
   * @param {string | undefined} fault
   */
  stepAsideFor(fault) {
    if (!fault || this.access.fault) return
    this.shared.notify(`all tools stay visible: ${fault}`)
    this.access.abandon(fault)
  }

  /** Masks the tools that have appeared since the last plan. */
  cover() {
    if (this.access.plan) this.access.scan()
  }

  /** @param {SessionEvent} event */
  observe(event) {
    this.reporter.observe(event)
    this.watch.observe(event)
    if (REPLANNING_EVENTS.includes(event.type)) this.replan()
    if (event.surfaceOp?.op === 'replace') this.#historyReplaced = true
    switch (event.type) {
      case 'turn/start':
      case 'step/end':
        this.#offers.clear()
        this.attachments = []
        if (changesSilently(this.shared.ctx)) this.access.outdate()
        this.access.setOpen(false)
        if (this.#deferred) this.access.adopt(this.#deferred.plan)
        this.#deferred = undefined
        this.cover()
        break
      case 'step/start':
        this.access.beginStep()
        break
      case 'assistant/message':
        this.stepAsideFor(this.watch.requestFault(this.agent.session.requestHeader()?.tools))
        break
      case 'tool/call':
        // Any later, and the host has already looked for the tool's way of showing images.
        if (event.data.name === RUN_CODE || this.access.isInline(event.data.name)) this.access.setOpen(true)
        break
      case 'tool/result':
      case 'tool/ptc-dispatch':
        this.#settle(event)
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
   * @param {SessionEvent} event
   */
  #settle(event) {
    const { callId, failed } = resultOf(event)
    if (callId === undefined) this.stepAsideFor(`the host's ${event.type} events have an unknown form`)
    const answer = this.#offers.get(callId)
    this.#offers.delete(callId)
    if (!answer?.grant || failed) return
    this.access.grant(answer.grant)
    if (answer.attachment) this.attachments.push(answer.attachment)
  }
}
