/** @import { Catalog } from '../sidecar/catalogs.js' */
/** @import { Agent, Plugin, Scope } from '../types.js' */

/** An agent's tools as they were last read. @typedef {{ catalog: Catalog, scope: Scope, generation: number }} Reading */

/**
 * Our one restriction on an agent's tools: all but a few. It holds the few, so that neither an agent's
 * memory nor a step's time grows with the catalog. Only it can read the catalog, since that takes lifting it.
 */
export class Mask {
  /** Grows whenever the mask changes. */
  version = 0
  #agent
  #plugin
  #isEntry
  /** The tools that are left unmasked. Undefined while there is no mask. @type {Set<string> | undefined} */
  #shown
  /** @type {Reading | undefined} */
  #reading
  /** @type {(() => void) | undefined} */
  #lift

  /**
   * @param {Agent} agent
   * @param {Plugin} plugin
   * @param {(name: string) => boolean} isEntry
   */
  constructor(agent, plugin, isEntry) {
    this.#agent = agent
    this.#plugin = plugin
    this.#isEntry = isEntry
  }

  /** Returns the agent's catalog, read again if it may have changed. Any new tool is masked until a plan shows it. */
  read() {
    const { registry, catalogs } = this.#plugin
    const { generation } = registry
    const before = this.#reading
    if (before?.generation === generation) return before
    this.#takeOff()
    const { tools, scope } = registry.read(this.#agent, this.#isEntry)
    const sameScope = before && JSON.stringify(before.scope) === JSON.stringify(scope)
    const reading = { generation, catalog: catalogs.acquire(tools), scope: sameScope ? before.scope : scope }
    this.#reading = reading
    catalogs.release(before?.catalog)
    if (this.#shown && !(sameScope && before.catalog === reading.catalog)) this.version++
    this.#putOn()
    return reading
  }

  /** Has the next `read` look at the tools, although the host has announced no change. */
  outdate() {
    if (this.#reading) this.#reading.generation = -1
  }

  /** Whether the agent sees a tool that the last reading lacks. This is far cheaper than a reading. */
  seesNewTool() {
    const known = (/** @type {{ name: string }} */ { name }) =>
      this.#isEntry(name) || this.#reading?.catalog.tools.has(name) || this.withholds(name)
    return !this.#plugin.host.tools.list(this.#agent).every(known)
  }

  /**
   * Masks all other tools.
   * @param {string[]} names
   */
  show(names) {
    const shown = new Set(names)
    const before = this.#shown
    if (before?.size !== shown.size || !names.every((name) => before.has(name))) {
      this.#takeOff()
      this.#shown = shown
      this.version++
    }
    this.read()
    this.#putOn()
  }

  /** Shows every tool. */
  remove() {
    if (this.#shown) this.version++
    this.#shown = undefined
    this.#takeOff()
  }

  /**
   * Unmasks more tools for the synchronous part of an action.
   * @template T
   * @param {string[]} names
   * @param {() => T} action
   */
  peek(names, action) {
    this.read()
    const { version } = this
    const shown = this.#shown
    if (!shown) return action()
    this.show([...shown, ...names])
    try {
      return action()
    } finally {
      this.show([...shown])
      this.version = version
    }
  }

  /** @param {string} name */
  hides(name) {
    return hides(this.#reading, this.#shown, name)
  }

  /** @param {string} name */
  withholds(name) {
    return this.#reading?.scope.withheld.includes(name) === true
  }

  /** Describes the mask as it is now, for a later look at what a request declared. In Code Mode a request shows nothing of it. */
  snapshot() {
    const [reading, shown] = [this.#reading, this.#shown]
    if (!reading || !shown || reading.scope.codeMode) return undefined
    const { tools } = reading.catalog
    const unmasked = [...new Set([...shown, ...reading.scope.own])].filter((name) => tools.has(name))
    return { hides: (/** @type {string} */ name) => hides(reading, shown, name), count: tools.size - unmasked.length }
  }

  dispose() {
    this.remove()
    this.#plugin.catalogs.release(this.#reading?.catalog)
    this.#reading = undefined
  }

  #putOn() {
    const [reading, shown] = [this.#reading, this.#shown]
    if (this.#lift || !reading || !shown) return
    // A withheld tool is masked too, since it can come back just as a step begins.
    const names = [...reading.catalog.tools.keys(), ...reading.scope.withheld]
    const own = new Set(reading.scope.own)
    const deny = names.filter((name) => !shown.has(name) && !own.has(name))
    if (deny.length > 0) this.#lift = this.#plugin.registry.change(() => this.#agent.ctx.tools.restrict({ deny }))
  }

  #takeOff() {
    const lift = this.#lift
    this.#lift = undefined
    lift?.()
  }
}

/**
 * @param {Reading | undefined} reading
 * @param {Set<string> | undefined} shown
 * @param {string} name
 */
function hides(reading, shown, name) {
  if (!reading || !shown) return false
  return reading.catalog.tools.has(name) && !shown.has(name) && !reading.scope.own.includes(name)
}
