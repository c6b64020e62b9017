// The adapter for a host that fixes a step's tools before it asks any plugin: DSH 0.2.2 and later.
// A plan's access has to be in place by then, so it is made ahead, and a step's own plan serves the step after it.
import { planStep, withoutHiddenSections } from '../agent/request.js'
import { holdFlush } from './services.js'

/** @import { PlannedAgent } from '../agent/agent.js' */
/** @import { Assembly, Context, FixedTools, Host, SessionEvent, StepContext } from '../types.js' */

/** What can change the plan of an agent, besides its tools and our settings. */
const REPLANNING_EVENTS = ['agent-preset/selected', 'compaction/end', 'model/selection', 'permission/preset']

/** @implements {Host} */
export class FixingHost {
  fixesTools = true
  #ctx

  /**
   * @param {Context} ctx
   * @param {FixedTools} tools
   */
  constructor(ctx, tools) {
    this.#ctx = ctx
    this.tools = tools
  }

  /**
   * @param {PlannedAgent} agent
   * @param {StepContext} context
   * @param {() => Promise<Assembly>} next
   */
  async prepareRequest(agent, context, next) {
    // The host has fixed the tools just now, and our mask may change while other listeners run.
    agent.noteCollected()
    const collecting = agent.guarded(() => this.tools.collectedNames(agent.agent, context))
    const assembly = await next()
    await agent.guarded(() => this.tools.askConditions(agent, context))
    agent.collectedNames = await collecting
    const plan = await planStep(agent, context, assembly, agent.collectedNames)
    if (plan) agent.enforceAfterStep(plan.access)
    return agent.access.hides ? withoutHiddenSections(agent, assembly) : assembly
  }

  /** @param {PlannedAgent} agent */
  toolsChanged(agent) {
    // Reading the tools changes our mask. Doing so at every change could go on for ever with a plugin that reacts in kind.
    if (!agent.plan || !agent.mask.seesNewTool()) return
    agent.access.maskNewTools()
    this.replan(agent)
  }

  /** @param {PlannedAgent} agent */
  replan(agent) {
    // /compact ends with a flush, and a queued prompt waits for that, so the new cycle's first request has its plan.
    holdFlush(this.#ctx, agent.session, agent.planAhead())
  }

  /**
   * Plans for the tools that a text names, before the step that carries it is fixed.
   * @param {PlannedAgent} agent
   * @param {Promise<unknown>} hearing
   */
  heard(agent, hearing) {
    const plan = () => hearing.then(() => agent.planAhead())
    try {
      // A turn that is about to start waits for this.
      return agent.agent.runMaintenance(plan)
    } catch {
      // The agent is busy, and the plan serves its next step.
      return plan()
    }
  }

  /**
   * @param {PlannedAgent} agent
   * @param {SessionEvent} event
   */
  observe(agent, { type }) {
    if (REPLANNING_EVENTS.includes(type) && agent.idle) this.replan(agent)
    if (type === 'assistant/message' && agent.facts.mismatch) this.replan(agent)
    if (this.tools.changeSilently && (type === 'turn/start' || type === 'step/end')) {
      agent.mask.outdate()
      agent.access.maskNewTools()
    }
  }
}
