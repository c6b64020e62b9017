import { messageOf } from '../log.js'
import { Mask } from './mask.js'

/** @import { Access, Agent, Definition, Plugin } from '../types.js' */

/** Keeps one of the sidecar's answers in force on an agent: its mask and its entries. */
export class AccessInForce {
  /** Undefined while the agent runs as without the plugin. @type {Access | undefined} */
  current
  #agent
  #plugin
  #defineEntry
  /** @type {Map<string, { definition: string, remove: () => void }>} */
  #entries = new Map()
  #entryChanges = 0
  /** Tools that are unmasked until the step ends, so that they can run. @type {string[]} */
  #opened = []

  /**
   * @param {Agent} agent
   * @param {Plugin} plugin
   * @param {(definition: Definition) => object} defineEntry
   */
  constructor(agent, plugin, defineEntry) {
    this.#agent = agent
    this.#plugin = plugin
    this.#defineEntry = defineEntry
    this.mask = new Mask(agent, plugin, (name) => this.#entries.has(name))
  }

  get hides() {
    return this.current !== undefined
  }

  /** Grows whenever the agent's tools change by our doing. */
  get version() {
    return this.mask.version + this.#entryChanges
  }

  /** @param {Access | undefined} access */
  set(access) {
    this.current = access
    this.#opened = []
    if (access) this.#apply(access)
    else this.#giveEverythingBack()
  }

  /**
   * Unmasks tools until the next `set`. The gate still judges each call.
   * @param {string[]} names
   */
  open(names) {
    this.#opened = [...new Set([...this.#opened, ...names])]
    this.maskNewTools()
  }

  /** Masks the tools that have appeared since the catalog was last read. */
  maskNewTools() {
    if (this.current) this.#apply(this.current)
  }

  /**
   * Whether a call needs no word from the sidecar.
   * @param {string} name
   */
  allows(name) {
    if (!this.current || this.#entries.has(name)) return true
    const { visible, inline } = this.current
    return (visible.includes(name) || inline.includes(name)) && this.read().catalog.tools.has(name)
  }

  /** Returns the agent's catalog and scope. */
  read() {
    return this.#orGiveUp(() => this.mask.read())
  }

  /** @param {Access} access */
  #apply({ entries, visible }) {
    this.#orGiveUp(() => {
      this.#register(entries)
      this.mask.show([...visible, ...this.#opened])
    })
  }

  /**
   * A change that fails half-way could leave a mask without its entries, so it is undone until the next plan.
   * @template T
   * @param {() => T} change
   */
  #orGiveUp(change) {
    try {
      return change()
    } catch (error) {
      this.set(undefined)
      throw new Error(`all tools stay visible: ${messageOf(error)}`, { cause: error })
    }
  }

  #giveEverythingBack() {
    this.mask.remove()
    this.#register([])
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
      this.#entryChanges++
    }
    for (const entry of definitions) {
      if (this.#entries.has(entry.name)) continue
      const remove = this.#plugin.registry.change(() => this.#agent.ctx.tools.register(this.#defineEntry(entry)))
      this.#entries.set(entry.name, { definition: JSON.stringify(entry), remove })
      this.#entryChanges++
    }
  }
}
