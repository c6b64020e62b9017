/** @import { Listing } from './catalogs.js' */
/** @import { Registry } from './registry.js' */
/** @import { Agent, Scope } from './types.js' */

/**
 * All the tools but a few. It names the few, so that neither an agent's memory nor a step's time grows with the catalog.
 * @typedef {{ listing: Listing, scope: Scope, shown: Set<string> }} Cover
 */

/**
 * @param {Cover | undefined} cover
 * @param {string} name
 */
export function hides(cover, name) {
  return cover?.listing.tools.has(name) === true && !cover.shown.has(name)
}

/** @param {Cover} cover */
export function hiddenCount({ listing, shown }) {
  return listing.tools.size - [...shown].filter((name) => listing.tools.has(name)).length
}

/**
 * @param {Cover | undefined} a
 * @param {Cover | undefined} b
 */
function same(a, b) {
  if (!a || !b) return a === b
  const sameNames = a.shown.size === b.shown.size && [...a.shown].every((name) => b.shown.has(name))
  return a.listing === b.listing && a.scope === b.scope && sameNames
}

/** Our one restriction on an agent's tools. */
export class Mask {
  /** @type {Cover | undefined} */
  cover
  #agent
  #registry
  /** @type {(() => void) | undefined} */
  #lift

  /**
   * @param {Agent} agent
   * @param {Registry} registry
   */
  constructor(agent, registry) {
    this.#agent = agent
    this.#registry = registry
  }

  /**
   * Puts a cover in place, or none, and says whether it differs from the last.
   * @param {Cover | undefined} cover
   */
  set(cover) {
    const changed = !same(cover, this.cover)
    if (!changed && this.#lift) return false
    this.lift()
    this.cover = cover
    if (cover) {
      // A withheld tool is masked too, since it can come back just as a step begins.
      const deny = [...cover.listing.tools.keys(), ...cover.scope.withheld].filter((name) => !cover.shown.has(name))
      if (deny.length > 0) this.#lift = this.#registry.change(() => this.#agent.ctx.tools.restrict({ deny }))
    }
    return changed
  }

  /** Shows every tool until the next `set`. */
  lift() {
    const lift = this.#lift
    this.#lift = undefined
    lift?.()
  }
}
