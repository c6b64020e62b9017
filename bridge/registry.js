import { codeModeOf, conditionsOf, fixesTools, listTools, RUN_CODE, registeredNames } from './host.js'

/** @import { Agent, Condition, Context, Definition, Scope } from './types.js' */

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
   * @param {Set<string>} admitted the conditional tools whose condition is known to hold; the others count as withheld
   * @returns {{ tools: Definition[], scope: Scope, conditions: Map<string, Condition> }}
   */
  scan(agent, isEntry, admitted) {
    const ctx = this.#ctx
    const seen = listTools(ctx, agent).filter((tool) => !isEntry(tool.name))
    const conditions = conditionsOf(ctx, agent)
    const tools = seen.filter(({ name }) => !conditions.has(name) || admitted.has(name))
    const listed = new Set(tools.map((tool) => tool.name))
    const global = new Set(registeredNames(ctx))
    // A global tool behind one of our entries is reported too, so that the sidecar sees the clash.
    const registered = [...new Set([...listed, ...registeredNames(ctx, agent)])].filter(
      (name) => !isEntry(name) || global.has(name),
    )
    const own = this.#unmaskable(agent).filter((name) => !isEntry(name))
    const shared = seen.filter(({ name }) => global.has(name) && name !== RUN_CODE)
    if (shared.length > 0 && own.length === seen.length && shared[0] === ctx.tools.get(shared[0].name)) {
      throw new Error('the host ignores tools.restrict')
    }
    const mode = codeModeOf(ctx, agent, tools)
    // Not every host lists it.
    if (mode.codeMode && !own.includes(RUN_CODE)) own.push(RUN_CODE)
    const scope = {
      own,
      preset: ctx.get('agentPresets') ? registered.filter((name) => !global.has(name) && !own.includes(name)) : [],
      withheld: registered.filter((name) => !listed.has(name)),
      ...mode,
      fixed: fixesTools(ctx),
    }
    return { tools, scope, conditions }
  }

  /**
   * Names the tools that an agent sees now.
   * @param {Agent} agent
   */
  visibleTo(agent) {
    return listTools(this.#ctx, agent).map((tool) => tool.name)
  }

  /**
   * No call says which tools are the agent's own, but they are what a mask of everything leaves.
   * @param {Agent} agent
   */
  #unmaskable(agent) {
    const lift = this.change(() => agent.ctx.tools.restrict({ allow: [] }))
    try {
      return this.visibleTo(agent)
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
