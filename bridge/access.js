import { messageOf } from './log.js'
import { Mask } from './mask.js'

/** @import { Catalogs, Listing } from './catalogs.js' */
/** @import { Registry } from './registry.js' */
/** @import { Agent, Condition, Definition, Grant, Plan, Refusal, Route, Scope } from './types.js' */

/**
 * @param {Refusal} template
 * @param {string} name
 */
function about({ code, text }, name) {
  return { code, text: text.split('{name}').join(name) }
}

class LetGo extends Error {}

/** Enforces the sidecar's last plan on one agent: its mask, its entry tools and its gate. */
export class Access {
  /** Null while the agent runs as without the plugin. @type {Plan | null} */
  plan = null
  /** Grows whenever the agent's tools change by our doing. */
  version = 0
  /** Why the agent is left alone for good. @type {string | undefined} */
  fault
  #agent
  #registry
  #catalogs
  #defineEntry
  /** @type {{ generation: number, listing: Listing, scope: Scope, conditions: Map<string, Condition> } | undefined} */
  #scan
  /** The conditional tools whose condition held at the last step. @type {Set<string>} */
  #admitted = new Set()
  /** @type {Map<string, { definition: string, remove: () => void }>} */
  #entries = new Map()
  /** @type {Set<string>} */
  #visible = new Set()
  /** @type {Set<string>} */
  #inline = new Set()
  /** Loads that were logged in this step. @type {Grant[]} */
  #grants = []
  #open = false

  /**
   * @param {Agent} agent
   * @param {{ registry: Registry, catalogs: Catalogs }} shared
   * @param {(definition: Definition) => object} defineEntry
   */
  constructor(agent, { registry, catalogs }, defineEntry) {
    this.#agent = agent
    this.#registry = registry
    this.#catalogs = catalogs
    this.#defineEntry = defineEntry
    this.mask = new Mask(agent, registry)
  }

  /** Returns the agent's tools, read again if they may have changed. Any new one is masked until a plan allows it. */
  scan() {
    const { generation } = this.#registry
    if (this.#scan?.generation === generation) return this.#scan
    return this.#orLetGo(() => {
      this.mask.lift()
      const isEntry = (/** @type {string} */ name) => this.#entries.has(name)
      const { tools, conditions, ...found } = this.#registry.scan(this.#agent, isEntry, this.#admitted)
      const before = this.#scan
      const scope = { ...found.scope, fault: this.fault }
      const sameScope = before && JSON.stringify(before.scope) === JSON.stringify(scope)
      const listing = this.#catalogs.acquire(tools)
      this.#scan = { generation, listing, scope: sameScope ? before.scope : scope, conditions }
      this.#catalogs.release(before?.listing)
      this.#applyMask()
      return this.#scan
    })
  }

  /** Has the next scan read the tools, although the host has announced no change. */
  outdate() {
    if (this.#scan) this.#scan.generation = -1
  }

  /** Whether the agent sees a tool that the last scan didn't know. Far cheaper than a scan. */
  seesNewTool() {
    const known = (/** @type {string} */ name) =>
      this.#entries.has(name) || this.#scan?.listing.tools.has(name) || this.#scan?.scope.withheld.includes(name)
    return !this.#registry.visibleTo(this.#agent).every(known)
  }

  /**
   * Asks the conditional tools whether they take part in this step. The host asks only the unmasked ones.
   * @param {Route} modelSelection
   * @param {AbortSignal} signal
   */
  async checkConditions(modelSelection, signal) {
    const admitted = new Set()
    for (const [name, condition] of this.scan().conditions) {
      const ask = async () => condition({ agent: this.#agent, modelSelection, signal })
      if (await ask().catch(() => false)) admitted.add(name)
    }
    if ([...admitted].join() !== [...this.#admitted].join()) this.outdate()
    this.#admitted = admitted
  }

  /**
   * Gives the agent all its tools back, and takes no plan from now on.
   * @param {string} fault
   */
  abandon(fault) {
    this.fault = fault
    this.outdate()
    this.#letGo()
  }

  /**
   * Takes a plan that was made with every logged load in mind.
   * @param {Plan | null} plan
   */
  replace(plan) {
    this.#grants = []
    this.adopt(plan)
  }

  /**
   * Takes a plan, and keeps this step's loads on top of it.
   * @param {Plan | null} plan
   */
  adopt(plan) {
    if (!plan || this.fault) {
      this.#letGo()
      return
    }
    this.#orLetGo(() => {
      this.plan = plan
      const allowed = [plan, ...this.#grants]
      this.#visible = new Set(allowed.flatMap((access) => access.visible))
      this.#inline = new Set(allowed.flatMap((access) => access.inline))
      this.#register(plan.entries)
      this.scan()
      this.#applyMask()
    })
  }

  /** @param {Grant} grant */
  grant(grant) {
    this.#grants.push(grant)
    this.adopt(this.plan)
  }

  /** The model is about to read what was loaded. Until the next plan, the grants stand without their refusals. */
  beginStep() {
    const { plan } = this
    if (plan && this.#grants.length > 0) this.plan = { ...plan, visible: [...this.#visible], inline: [...this.#inline] }
    this.#grants = []
  }

  /** What a request that is collected now has and lacks. In Code Mode it shows neither. */
  expectation() {
    const { cover } = this.mask
    return cover && !cover.scope.codeMode ? { entries: [...this.#entries.keys()], cover } : undefined
  }

  /** @param {string} name */
  mayDeclare(name) {
    return (this.#visible.has(name) || this.#entries.has(name)) && !this.#scan?.scope.withheld.includes(name)
  }

  /** @param {string} name */
  isInline(name) {
    return this.#inline.has(name)
  }

  /**
   * Unmasks the inline tools while a response's calls run. The gate still judges each call.
   * @param {boolean} open
   */
  setOpen(open) {
    if (open === this.#open) return
    this.#open = open
    this.adopt(this.plan)
  }

  /**
   * Unmasks some tools for the synchronous part of an action.
   * @template T
   * @param {string[]} names
   * @param {() => T} action
   */
  peek(names, action) {
    this.scan()
    const { version } = this
    this.#orLetGo(() => this.#applyMask(names))
    try {
      return action()
    } finally {
      this.#orLetGo(() => this.#applyMask())
      this.version = version
    }
  }

  /**
   * @param {string} name
   * @param {boolean} undeclared whether the host runs only declared tools, and this isn't one
   * @returns {Refusal | undefined}
   */
  refusalFor(name, undeclared) {
    const { plan } = this
    if (!plan || this.#entries.has(name)) return undefined
    const { listing, scope } = this.scan()
    const allowed = this.#visible.has(name) || this.#inline.has(name)
    // The host answers alike for a tool that is withheld and one that never was.
    if (!listing.tools.has(name)) return allowed && !scope.withheld.includes(name) ? about(plan.gone, name) : undefined
    const refused = [plan, ...this.#grants].find((access) => Object.hasOwn(access.refusals, name))
    if (refused) return refused.refusals[name]
    if (undeclared && plan.undeclared && this.#inline.has(name)) return about(plan.undeclared, name)
    return allowed || scope.own.includes(name) ? undefined : about(plan.notLoaded, name)
  }

  dispose() {
    this.replace(null)
    this.#catalogs.release(this.#scan?.listing)
    this.#scan = undefined
  }

  /**
   * A change that fails half-way could leave a mask without its entries, so the plan is given up until the next one.
   * @template T
   * @param {() => T} change
   */
  #orLetGo(change) {
    try {
      return change()
    } catch (error) {
      this.#letGo()
      if (error instanceof LetGo) throw error
      throw new LetGo(`all tools stay visible: ${messageOf(error)}`, { cause: error })
    }
  }

  #letGo() {
    this.plan = null
    this.#visible = new Set()
    this.#inline = new Set()
    this.#applyMask()
    this.#register([])
  }

  /** @param {string[]} [except] */
  #applyMask(except = []) {
    const scan = this.plan ? this.#scan : undefined
    const shown = new Set([
      ...this.#visible,
      ...except,
      ...(scan?.scope.own ?? []),
      ...(this.#open ? this.#inline : []),
    ])
    if (this.mask.set(scan && { listing: scan.listing, scope: scan.scope, shown })) this.version++
  }

  /**
   * Entries are registered on the agent, where a subagent's tool filter can't remove them.
   * @param {Definition[]} definitions
   */
  #register(definitions) {
    const wanted = new Map(definitions.map((definition) => [definition.name, JSON.stringify(definition)]))
    for (const [name, { definition, remove }] of this.#entries) {
      if (wanted.get(name) === definition) continue
      this.#entries.delete(name)
      remove()
      this.version++
    }
    for (const entry of definitions) {
      if (this.#entries.has(entry.name)) continue
      const remove = this.#registry.change(() => this.#agent.ctx.tools.register(this.#defineEntry(entry)))
      this.#entries.set(entry.name, { definition: JSON.stringify(entry), remove })
      this.version++
    }
  }
}
