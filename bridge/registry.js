import { inCodeMode, listTools, registeredNames } from './host.js'

/** @import { Agent, Context, Definition, Scope } from './types.js' */

/** The host's tool registry, with our own changes to it told apart from everyone else's. */
export class Registry {
  /** Grows with each change that isn't ours. */
  generation = 0
  #ctx
  #changing = false

  /**
   * @param {Context} ctx
   * @param {() => void} onChange called once for a burst of changes
   */
  constructor(ctx, onChange) {
    this.#ctx = ctx
    let queued = false
    ctx.on('tools/change', () => {
      // Each of our changes fires once. Any further event is another plugin reacting to it.
      if (this.#changing) {
        this.#changing = false
        return
      }
      this.generation++
      if (queued) return
      queued = true
      queueMicrotask(() => {
        queued = false
        onChange()
      })
    })
  }

  /**
   * Makes one registration or mask, and returns what undoes it.
   * @param {() => () => void} change
   */
  change(change) {
    const undo = this.#quietly(change)
    return () => this.#quietly(undo)
  }

  /**
   * Reads an agent's tools. Our mask must be off.
   * @param {Agent} agent
   * @param {(name: string) => boolean} isEntry
   * @returns {{ tools: Definition[], scope: Scope }}
   */
  scan(agent, isEntry) {
    const ctx = this.#ctx
    const tools = listTools(ctx, agent).filter((tool) => !isEntry(tool.name))
    const listed = new Set(tools.map((tool) => tool.name))
    const own = this.#unmaskable(agent).filter((name) => listed.has(name))
    const global = ctx.get('agentPresets') ? new Set(listTools(ctx).map((tool) => tool.name)) : listed
    const scope = {
      own,
      preset: [...listed].filter((name) => !global.has(name) && !own.includes(name)),
      withheld: [...registeredNames(ctx, agent)].filter((name) => !listed.has(name) && !isEntry(name)),
      codeMode: inCodeMode(ctx, agent, tools),
    }
    return { tools, scope }
  }

  /**
   * No call says which tools are the agent's own, but they are what a mask of everything leaves.
   * @param {Agent} agent
   */
  #unmaskable(agent) {
    const lift = this.change(() => agent.ctx.tools.restrict({ allow: [] }))
    try {
      return listTools(this.#ctx, agent).map((tool) => tool.name)
    } finally {
      lift()
    }
  }

  /**
   * @template T
   * @param {() => T} change
   */
  #quietly(change) {
    this.#changing = true
    try {
      return change()
    } finally {
      this.#changing = false
    }
  }
}
