/** @import { Catalogs, Listing } from './catalogs.js' */
/** @import { Registry } from './registry.js' */
/** @import { Agent, Definition, Grant, Plan, Refusal, Scope } from './types.js' */

/**
 * @param {Refusal} template
 * @param {string} name
 */
function about({ code, text }, name) {
  return { code, text: text.split('{name}').join(name) }
}

/** Enforces the sidecar's last plan on one agent: its mask, its entry tools and its gate. */
export class Access {
  /** Null while the agent runs as without the plugin. @type {Plan | null} */
  plan = null
  /** Grows whenever the agent's tools change by our doing. */
  version = 0
  /** @type {Set<string>} */
  masked = new Set()
  #agent
  #registry
  #catalogs
  #defineEntry
  /** @type {{ generation: number, listing: Listing, scope: Scope } | undefined} */
  #scan
  /** @type {(() => void) | undefined} */
  #lift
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
  }

  /** Returns the agent's tools, read again if they may have changed. Any new one is masked until a plan allows it. */
  scan() {
    const { generation } = this.#registry
    if (this.#scan?.generation === generation) return this.#scan
    this.#unmask()
    try {
      const { tools, scope } = this.#registry.scan(this.#agent, (name) => this.#entries.has(name))
      const before = this.#scan
      const sameScope = before && JSON.stringify(before.scope) === JSON.stringify(scope)
      this.#scan = { generation, listing: this.#catalogs.acquire(tools), scope: sameScope ? before.scope : scope }
      this.#catalogs.release(before?.listing)
      return this.#scan
    } finally {
      this.#mask()
    }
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
    this.plan = plan
    const allowed = plan ? [plan, ...this.#grants] : []
    this.#visible = new Set(allowed.flatMap((access) => access.visible))
    this.#inline = new Set(allowed.flatMap((access) => access.inline))
    this.#register(plan?.entries ?? [])
    if (plan) this.scan()
    this.#mask()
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
    this.#mask(names)
    try {
      return action()
    } finally {
      this.#mask()
      this.version = version
    }
  }

  /**
   * @param {string} name
   * @returns {Refusal | undefined}
   */
  refusalFor(name) {
    const { plan } = this
    if (!plan || this.#entries.has(name)) return undefined
    const { listing, scope } = this.scan()
    const allowed = this.#visible.has(name) || this.#inline.has(name)
    // The host answers alike for a tool that is withheld and one that never was.
    if (!listing.tools.has(name)) return allowed && !scope.withheld.includes(name) ? about(plan.gone, name) : undefined
    const refused = [plan, ...this.#grants].find((access) => Object.hasOwn(access.refusals, name))
    if (refused) return refused.refusals[name]
    return allowed || scope.own.includes(name) ? undefined : about(plan.notLoaded, name)
  }

  dispose() {
    this.replace(null)
    this.#catalogs.release(this.#scan?.listing)
    this.#scan = undefined
  }

  /** @param {string[]} [except] */
  #mask(except = []) {
    const shown = new Set([...except, ...(this.#scan?.scope.own ?? []), ...(this.#open ? this.#inline : [])])
    const names = this.plan ? [...(this.#scan?.listing.tools.keys() ?? [])] : []
    const deny = names.filter((name) => !this.#visible.has(name) && !shown.has(name))
    const unchanged = deny.length === this.masked.size && deny.every((name) => this.masked.has(name))
    if (unchanged && (this.#lift || deny.length === 0)) return
    this.#unmask()
    if (!unchanged) {
      this.masked = new Set(deny)
      this.version++
    }
    if (deny.length > 0) this.#lift = this.#registry.change(() => this.#agent.ctx.tools.restrict({ deny }))
  }

  #unmask() {
    this.#lift?.()
    this.#lift = undefined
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
