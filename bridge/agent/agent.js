import { serversInTrouble } from '../hosts/servers.js'
import { holdFlush, RUN_CODE } from '../hosts/services.js'
import { log, messageOf } from '../log.js'
import { withinPatience, workspaceOf } from '../store.js'
import { AccessInForce } from './access.js'
import { defineEntry } from './entries.js'
import { Cancelled, Facts } from './facts.js'
import { resultOf } from './history.js'

/** @import { Mask } from './mask.js' */
/** @import { Access, Agent, Answer, Definition, Plan, Plugin, Route, SessionEvent } from '../types.js' */

/** One of the host's agents, with the sidecar's answers about it. */
export class PlannedAgent {
  /** The newest plan. @type {Plan | undefined} */
  plan
  /** The plan that was made for the request under way, unless the sidecar was down. @type {Plan | undefined} */
  stepPlan
  /** The tools of that request. @type {string[] | undefined} */
  collectedNames
  /** Settles once all that the model is about to read is among the facts. @type {Promise<unknown> | undefined} */
  hearing
  /** The access that comes into force when this step ends. @type {{ access?: Access } | undefined} */
  #next
  /** The answers that bring an access with them, until the host logs their call. @type {Map<string, Answer>} */
  #unlogged = new Map()
  #loggedAnswers = 0
  /** What the request under way was collected under. @type {{ access: Access, mask: ReturnType<Mask['snapshot']> } | undefined} */
  #collected
  /** The model that the user last chose. @type {Route | undefined} */
  #selectedRoute
  #closed = false

  /**
   * @param {Agent} agent
   * @param {Plugin} plugin
   */
  constructor(agent, plugin) {
    this.agent = agent
    this.session = agent.session
    this.plugin = plugin
    this.workspace = workspaceOf(agent.session)
    this.access = new AccessInForce(agent, plugin, (definition) => defineEntry(this, definition))
    this.mask = this.access.mask
    /** @type {Facts} */
    this.facts = new Facts(this)
  }

  get idle() {
    return this.agent.status !== 'running'
  }

  /** The route of the next step, as far as it is known before that step. */
  nextRoute() {
    const { model, options } = this.agent
    return model?.current() ?? this.#selectedRoute ?? (this.facts.route.model ? this.facts.route : options)
  }

  /**
   * @param {{ preparing?: boolean }} [params]
   * @param {AbortSignal} [signal]
   */
  async requestPlan(params, signal) {
    /** @type {Plan} */
    const plan = await this.facts.send('agent/plan', params, signal)
    if (plan.aside?.fault) this.plugin.log(plan.aside.fault)
    for (const breach of plan.breaches?.slice(this.plan?.breaches?.length) ?? []) {
      this.plugin.ctx.emit('tool-search/breach', this.session.id, breach)
    }
    this.plan = plan
    return plan
  }

  /** Plans outside a step's preparation, so that the next request is collected under the right mask. */
  async planAhead() {
    await this.guarded(async () => {
      if (this.idle) this.facts.describeStep(this.nextRoute())
      const loggedBefore = this.#loggedAnswers
      const { access } = await this.requestPlan()
      if (this.idle) this.enforce(access)
      else if (this.#loggedAnswers === loggedBefore) this.enforceAfterStep(access)
    })
  }

  /** @param {Access | undefined} access */
  enforce(access) {
    this.#next = undefined
    if (!this.#closed) void this.guarded(() => this.access.set(access))
  }

  /** @param {Access | undefined} access */
  enforceAfterStep(access) {
    this.#next = { access }
  }

  /**
   * Asks the sidecar about a call. What the answer loads counts once the host has logged it, since another plugin can still block it.
   * @param {{ callId: string, name: string, signal: AbortSignal }} exec
   * @param {unknown} [args]
   * @returns {Promise<Answer>}
   */
  async ask({ callId, name, signal }, args) {
    const unlogged = [...this.#unlogged.values()].flatMap((answer) => answer.meta ?? [])
    const servers = await this.serversInTrouble()
    const call = { name, arguments: JSON.stringify(args), unlogged, servers }
    const answer = await this.facts.send('agent/call', call, signal)
    if (answer.next) {
      this.#unlogged.set(callId, answer)
      this.facts.answeredLoad = true
    }
    return answer
  }

  serversInTrouble() {
    return this.guarded(() => serversInTrouble(this.plugin.ctx, this.agent))
  }

  /** Notes that the host has just collected a request's tools. */
  noteCollected() {
    const access = this.access.current
    this.#collected = access && { access, mask: this.mask.snapshot() }
  }

  /**
   * Keeps for the sidecar how a request's tools differ from what they were collected under, and says whether they do.
   * @param {Definition[]} [tools] a request without any has been emptied on purpose
   */
  noteSent(tools = []) {
    const { access, mask } = this.#collected ?? {}
    if (!access || !mask || tools.length === 0) return false
    const sent = tools.map((tool) => tool.name)
    const missing = access.entries.map((entry) => entry.name).filter((name) => !sent.includes(name))
    const leaked = sent.filter(mask.hides).length
    if (missing.length + leaked === 0) return false
    this.facts.mismatch = { missing, leaked, masked: mask.count }
    return true
  }

  /** @param {SessionEvent} event */
  observe(event) {
    this.facts.observe(event)
    switch (event.type) {
      case 'turn/start':
      case 'step/end':
        this.#unlogged.clear()
        this.enforce(this.#next ? this.#next.access : this.access.current)
        break
      case 'model/selection':
        this.#selectedRoute = event.data
        break
      case 'turn/end':
        this.#rememberTurn()
        break
      case 'assistant/message':
        this.noteSent(this.session.requestHeader()?.tools)
        break
      case 'tool/call':
        this.#openFor(event.data.name)
        break
      case 'tool/result':
      case 'tool/ptc-dispatch':
        this.#settle(resultOf(event))
        break
    }
    this.plugin.host.observe(this, event)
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
      const expected = this.#closed || error === this.plugin.sidecar.outage || error instanceof Cancelled
      if (!expected) this.plugin.log(messageOf(error))
      return undefined
    }
  }

  close() {
    this.#closed = true
    this.facts.close()
    try {
      this.access.set(undefined)
      this.mask.dispose()
    } catch (error) {
      log(`could not restore an agent's tools: ${messageOf(error)}`)
    }
  }

  #rememberTurn() {
    const { ctx, store } = this.plugin
    const summing = this.guarded(() => this.facts.send('agent/turn'))
    const saving = summing.then((turn) => turn && store.addTurn(this.workspace, this.session, turn))
    // A subagent is disposed of right after its turn, and a headless host closes its storage.
    holdFlush(ctx, this.session, withinPatience(saving))
  }

  /**
   * Unmasks the tools that a call may reach. Any later, and the host has already looked for a tool's way of showing images.
   * @param {string} name
   */
  #openFor(name) {
    const inline = this.access.current?.inline ?? []
    if (inline.includes(name)) this.access.open(inline)
    // A program that uses a tool too soon is told so by the gate, and not that there is no such function.
    const { visible = [], inline: loaded = [] } = this.#next?.access ?? {}
    if (name === RUN_CODE) this.access.open([...inline, ...visible, ...loaded])
  }

  /** @param {{ callId: string, failed: boolean }} result */
  #settle({ callId, failed }) {
    const answer = this.#unlogged.get(callId)
    this.#unlogged.delete(callId)
    if (!answer || (failed && !answer.refusal)) return
    this.#loggedAnswers++
    this.enforceAfterStep(answer.next)
  }
}
