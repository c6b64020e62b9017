// The tool service of DSH 0.2.2, whose steps work from a "tool set" and whose tools can have a condition.
import { asBatch, RUN_CODE } from './services.js'

/** @import { PlannedAgent } from '../agent/agent.js' */
/** @import { Agent, Call, Condition, Context, Definition, Execution, FixedTools, Route, StepContext } from '../types.js' */

/** @implements {FixedTools} */
export class ToolSetTools {
  changeSilently = false
  #ctx
  /** Each agent's conditional tools. @type {WeakMap<Agent, Map<string, Condition>>} */
  #conditions = new WeakMap()
  /** Those whose condition held at its last step. @type {WeakMap<Agent, string[]>} */
  #admitted = new WeakMap()

  /** @param {Context} ctx */
  constructor(ctx) {
    this.#ctx = ctx
  }

  /**
   * @param {object} [scope]
   * @returns {Definition[]}
   */
  list(scope) {
    return [...this.#ctx.tools.definitions(scope)]
  }

  /** @param {object} [scope] */
  registeredNames(scope) {
    return this.#ctx.tools.view?.(scope).knownNames ?? this.list().map((tool) => tool.name)
  }

  /** @param {Agent} agent */
  read(agent) {
    const { tools } = this.#ctx
    // The public way, tools.resolve, can't judge a masked tool, and fails as a whole if one condition throws.
    const conditions = new Map()
    for (const [name, { when }] of tools.view?.(agent).registrations ?? []) if (when) conditions.set(name, when)
    this.#conditions.set(agent, conditions)
    const admitted = new Set(this.#admitted.get(agent))
    const listed = this.list(agent).filter(({ name }) => !conditions.has(name) || admitted.has(name))
    /** @type {Definition[]} */
    const direct = tools.selectExecutor?.(agent).describe([]).schemas ?? listed
    return { tools: listed, codeMode: direct.some((tool) => tool.name === RUN_CODE), unlisted: false }
  }

  /**
   * Asks the conditional tools whether they take part in this step. The host asks only the unmasked ones.
   * @param {PlannedAgent} planned
   * @param {StepContext} context
   */
  async askConditions({ agent, access, mask }, { modelSelection = {}, signal }) {
    access.read()
    const admitted = []
    for (const [name, condition] of this.#conditions.get(agent) ?? []) {
      const ask = async () => condition({ agent, modelSelection, signal })
      if (await ask().catch(() => false)) admitted.push(name)
    }
    if (admitted.join() !== (this.#admitted.get(agent) ?? []).join()) mask.outdate()
    this.#admitted.set(agent, admitted)
  }

  /**
   * @param {Agent} agent
   * @param {StepContext} context
   */
  collectedNames(agent, { toolSet }) {
    return toolSet ? [...toolSet.view(agent).keys()] : this.list(agent).map((tool) => tool.name)
  }

  /**
   * @param {Execution} outer
   * @param {Call} call
   * @param {Route} modelSelection
   */
  async executeInside({ callId, agent, signal }, call, modelSelection) {
    const { tools } = this.#ctx
    // The step's tool set lacks an inline tool. Without any, the host runs all but the conditional tools.
    const conditional = !tools.executable(call.name, agent)
    const toolSet = conditional ? await tools.resolve({ agent, modelSelection, signal }) : undefined
    try {
      return (await tools.execute({ calls: asBatch(callId, call), agent, signal, toolSet })).results[0].result
    } finally {
      toolSet?.dispose()
    }
  }
}
