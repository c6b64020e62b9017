// The parts of preparing a request that are the same on every host.

/** @import { PlannedAgent } from './agent.js' */
/** @import { Assembly, AssemblyContext, Plan, StepContext } from '../types.js' */

/** The assemblies that we started ourselves, and must leave alone. @type {WeakSet<AssemblyContext>} */
const ours = new WeakSet()

/** The tools that each agent's guidance was last read for. @type {WeakMap<PlannedAgent, string>} */
const guidedFor = new WeakMap()

/**
 * The `system-prompt/assemble` listener.
 * @param {PlannedAgent} agent
 * @param {AssemblyContext} context
 * @param {() => Promise<Assembly>} next
 */
export async function shapeRequest(agent, context, next) {
  if (ours.has(context)) return next()
  const { signal } = context
  // Without a signal this is someone's inspection, which must not move a step that is under way.
  if (!signal) return withoutHiddenSections(agent, await next())
  const assembly = await agent.plugin.host.prepareRequest(agent, { ...context, signal }, next)
  if (agent.stepPlan?.stop) throw new Error(agent.stepPlan.stop)
  return assembly
}

/**
 * Asks for the plan of the step that is being prepared. There is none if the sidecar is down or the turn was cancelled.
 * @param {PlannedAgent} agent
 * @param {StepContext} context
 * @param {Assembly} assembly
 * @param {string[]} [collected] the request's tools, where they are fixed already
 */
export async function planStep(agent, context, assembly, collected) {
  const ask = () => agent.requestPlan({ preparing: true }, context.signal)
  agent.stepPlan = await agent.guarded(async () => {
    await agent.hearing
    const sections = assembly.sections.map((section) => section.name)
    agent.facts.describeStep(context.modelSelection ?? assembly.variables, { sections, collected })
    const plan = await ask()
    return (await readGuidance(agent, context, assembly, plan)) ? ask() : plan
  })
  return agent.stepPlan
}

/**
 * @param {PlannedAgent} agent
 * @param {Assembly} assembly
 * @returns {Assembly}
 */
export function withoutHiddenSections({ plan, access }, assembly) {
  const dropped = (access.hides && plan?.dropSections) || []
  // A retired section is the host's notice that an earlier one no longer applies.
  return { ...assembly, sections: assembly.sections.filter(({ name, retire }) => retire || !dropped.includes(name)) }
}

/**
 * Has the host collect the request again under the mask as it is now. If that fails, the first assembly stands.
 * @param {PlannedAgent} agent
 * @param {AssemblyContext} context
 * @param {Assembly} first
 */
export async function assembleAgain(agent, context, first) {
  const again = await agent.guarded(() => {
    agent.access.maskNewTools()
    return assemble(agent, context)
  })
  return again ?? first
}

/**
 * @param {PlannedAgent} agent
 * @param {AssemblyContext} context
 * @returns {Promise<Assembly>}
 */
function assemble({ plugin }, context) {
  const own = { ...context }
  ours.add(own)
  return plugin.ctx.systemPrompt.assemble(own)
}

/**
 * Notes the text of the sections that leave the prompt, and says whether it has changed.
 * @param {PlannedAgent} planned
 * @param {StepContext} context
 * @param {Assembly} assembly
 * @param {Plan} plan
 */
async function readGuidance(planned, { modelSelection }, assembly, { dropSections = [], guided = [] }) {
  const { agent, facts, mask } = planned
  let { sections, variables } = assembly
  // Some sections are empty while their tool is masked.
  if (guided.length > 0 && guidedFor.get(planned) !== guided.join()) {
    guidedFor.set(planned, guided.join())
    ;({ sections } = await mask.peek(guided, () => assemble(planned, { agent, scope: agent, modelSelection })))
  }
  const before = facts.guidance
  for (const { name, text, interpolate, retire } of sections) {
    if (!text || retire || !dropSections.includes(name)) continue
    const rendered =
      interpolate === false ? text : text.replace(/\{\{(\w+)\}\}/g, (whole, key) => variables[key] ?? whole)
    if (rendered !== facts.guidance[name]) facts.guidance = { ...facts.guidance, [name]: rendered }
  }
  return facts.guidance !== before
}
