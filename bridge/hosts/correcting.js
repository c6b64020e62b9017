// The adapter for a host that lets a plugin correct a request's tools: DSH 0.2.1.
import { assembleAgain, planStep, withoutHiddenSections } from '../agent/request.js'
import { RUN_CODE } from './services.js'

/** @import { PlannedAgent } from '../agent/agent.js' */
/** @import { Agent, Assembly, Call, Context, Definition, Execution, Host, HostTools, Plan, StepContext } from '../types.js' */

/** @implements {Host} */
export class CorrectingHost {
  fixesTools = false

  /** @param {Context} ctx */
  constructor(ctx) {
    this.tools = new PlainTools(ctx)
  }

  /**
   * Plans the step, and makes this very request follow the plan.
   * @param {PlannedAgent} agent
   * @param {StepContext} context
   * @param {() => Promise<Assembly>} next
   */
  async prepareRequest(agent, context, next) {
    const collectedUnder = agent.access.version
    let assembly = await next()
    let plan = await planStep(agent, context, assembly)
    if (plan) agent.enforce(plan.access)
    if (agent.access.version !== collectedUnder) assembly = await assembleAgain(agent, context, assembly)
    agent.noteCollected()
    if (!agent.access.hides) return assembly

    const tools = declarations(agent, assembly.tools ?? [], agent.plan?.order)
    if (agent.noteSent(tools)) {
      // Another plugin has changed the tools, and the sidecar may give up hiding before the request goes out.
      plan = await planStep(agent, context, assembly)
      if (plan) agent.enforce(plan.access)
      if (!agent.access.hides) return assembleAgain(agent, context, assembly)
    }
    agent.collectedNames = tools.map((tool) => tool.name)
    return { ...withoutHiddenSections(agent, assembly), tools }
  }

  /**
   * Masks a new tool at once in a running turn. An idle agent's is masked when its next turn starts.
   * @param {PlannedAgent} agent
   */
  toolsChanged(agent) {
    if (!agent.idle && agent.access.hides && agent.mask.seesNewTool()) agent.access.maskNewTools()
  }

  // Each step makes its own plan in time, so nothing has to be planned ahead.
  replan() {}
  observe() {}
  async heard() {}
}

/**
 * Puts the request's tools in the planned order, with frozen ones as they were last sent.
 * @param {PlannedAgent} agent
 * @param {Definition[]} collected
 * @param {Plan['order']} order
 */
export function declarations({ mask, session }, collected, order = []) {
  const byName = (/** @type {Definition[]} */ tools) => new Map(tools.map((tool) => [tool.name, tool]))
  const sent = byName(session.requestHeader()?.tools ?? [])
  const rest = byName(collected.filter((tool) => !mask.hides(tool.name)))
  const leading = order.flatMap(({ name, frozen }) => {
    const tool = (frozen && sent.get(name)) || rest.get(name)
    rest.delete(name)
    // While the sidecar is down the plan is an old one, and another filter may have taken a tool since.
    return tool && !mask.withholds(name) ? tool : []
  })
  return [...leading, ...rest.values()]
}

/** @implements {HostTools} */
class PlainTools {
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
    // The public schemas() copies every definition, which takes longer than a whole step with thousands of tools.
    const { tools } = this.#ctx
    return tools.view ? [...tools.view(scope).visible.values()] : tools.schemas(scope)
  }

  /** @param {object} [scope] */
  registeredNames(scope) {
    return this.#ctx.tools.view?.(scope).knownNames ?? this.list().map((tool) => tool.name)
  }

  /** @param {Agent} agent */
  read(agent) {
    const tools = this.list(agent)
    return { tools, codeMode: tools.some((tool) => tool.name === RUN_CODE), unlisted: false }
  }

  /**
   * @param {Execution} outer
   * @param {Call} call
   */
  executeInside({ callId, rootCallId, agent, token, signal }, call) {
    return this.#ctx.tools.execute({ ...call, callId, rootCallId, agent, parent: token, signal })
  }
}
