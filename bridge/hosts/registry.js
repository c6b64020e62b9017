import { RUN_CODE } from './services.js'

/** @import { Agent, Context, Definition, Host, Scope } from '../types.js' */

/** The host's tool registry, with our own changes to it told apart from everyone else's. */
export class Registry {
  /** Grows with each change that isn't ours. */
  generation = 0
  #ctx
  #host
  #changing = false

  /**
   * @param {Context} ctx
   * @param {Host} host
   * @param {() => void} onChange called once for a burst of changes
   */
  constructor(ctx, host, onChange) {
    this.#ctx = ctx
    this.#host = host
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
  read(agent, isEntry) {
    const [ctx, host] = [this.#ctx, this.#host]
    const { tools: seen, ...mode } = host.tools.read(agent)
    const tools = seen.filter((tool) => !isEntry(tool.name))
    const listed = new Set(tools.map((tool) => tool.name))
    const global = new Set(host.tools.registeredNames())
    // A global tool behind one of our entries is reported too, so that the sidecar sees the clash.
    const registered = [...new Set([...listed, ...host.tools.registeredNames(agent)])].filter(
      (name) => !isEntry(name) || global.has(name),
    )
    const own = this.#unmaskable(agent).filter((name) => !isEntry(name))
    const shared = tools.filter(({ name }) => global.has(name) && name !== RUN_CODE)
    if (
      shared.length > 0 &&
      own.includes(shared[0].name) &&
      own.length >= tools.length &&
      shared[0] === ctx.tools.get(shared[0].name)
    ) {
      throw new Error('the host ignores tools.restrict')
    }
    // Not every host lists it.
    if (mode.codeMode && !own.includes(RUN_CODE)) own.push(RUN_CODE)
    const scope = {
      own,
      preset: ctx.get('agentPresets') ? registered.filter((name) => !global.has(name) && !own.includes(name)) : [],
      withheld: registered.filter((name) => !listed.has(name)),
      ...mode,
      fixed: host.fixesTools,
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
      return this.#host.tools.list(agent).map((tool) => tool.name)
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
