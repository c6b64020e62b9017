// The tool service of DSH 0.2.3, whose steps work from a "tool step" and whose registries can answer for each agent.
import { asBatch, RUN_CODE } from './services.js'

/** @import { Agent, Call, Context, Definition, Execution, FixedTools, StepContext } from '../types.js' */

/** @implements {FixedTools} */
export class ToolStepTools {
  changeSilently = true
  #ctx

  /** @param {Context} ctx */
  constructor(ctx) {
    this.#ctx = ctx
  }

  /**
   * @param {object} [scope]
   * @returns {Definition[]}
   */
  list(scope) {
    return [...this.#ctx.tools.getAll(scope)]
  }

  /** @param {object} [scope] */
  registeredNames(scope) {
    return this.#ctx.tools.names?.(scope).known ?? this.list().map((tool) => tool.name)
  }

  /** @param {Agent} agent */
  read(agent) {
    const tools = this.list(agent)
    // In Code Mode this host lists run_code alone.
    const codeMode = tools.some((tool) => tool.name === RUN_CODE)
    return { tools, codeMode, unlisted: codeMode }
  }

  // A tool whose condition is false isn't listed at all.
  async askConditions() {}

  /**
   * @param {Agent} agent
   * @param {StepContext} context
   */
  collectedNames(agent, { toolStep }) {
    return (toolStep?.declarations ?? this.list(agent)).map((tool) => tool.name)
  }

  /**
   * @param {Execution} outer
   * @param {Call} call
   */
  async executeInside({ callId, agent, signal }, call) {
    return (await this.#ctx.tools.execute({ calls: asBatch(callId, call), agent, signal })).results[0].result
  }
}
