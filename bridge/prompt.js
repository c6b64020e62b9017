import { unlessAborted } from './entries.js'
import { collectedNames } from './host.js'
import { messageOf } from './log.js'
import { hides } from './mask.js'

/** @import { Link } from './link.js' */
/** @import { Assembly, AssemblyContext, Definition, Plan } from './types.js' */

/** The assemblies that we started ourselves, and must leave alone. @type {WeakSet<AssemblyContext>} */
const ours = new WeakSet()

/** The plan that each agent's guidance was last read for. @type {WeakMap<Link, string>} */
const guidedFor = new WeakMap()

/**
 * The `system-prompt/assemble` listener. It plans the request, and corrects what the host has collected for it.
 * @param {Link} link
 * @param {Assembly} draft
 * @param {AssemblyContext} context
 * @param {() => Promise<Assembly>} next
 */
export async function shapeRequest(link, draft, context, next) {
  const { access, watch } = link
  if (ours.has(context) || access.fault) return next()
  // Without a signal this is someone's inspection, which must not move a step that is under way.
  const { signal } = context
  const { version } = access
  // A host that has fixed the tools did so just now, and our mask may change while other listeners run.
  const fixed = signal && !draft.tools ? link.guarded(() => noteSnapshot(link, context)) : undefined
  let assembly = await next()
  let planned = false
  if (signal) {
    const planning = link.guarded(async () => planStep(link, { ...context, signal }, assembly, await fixed))
    planned = (await unlessAborted(planning, signal).catch(() => false)) === true
  }
  const collectAgain = async () => (await link.guarded(() => assemble(link, context))) ?? assembly
  if (assembly.tools && access.version !== version) assembly = await collectAgain()
  const { plan } = access
  if (signal && assembly.tools) watch.expect(access.expectation())
  if (!plan) return assembly
  if (planned && plan.stop) throw new Error(plan.stop)
  try {
    // A retired section is the host's notice that an earlier one no longer applies.
    const sections = assembly.sections.filter(({ name, retire }) => retire || !plan.dropSections.includes(name))
    if (!assembly.tools) return { ...assembly, sections }
    const tools = declare(link, assembly.tools, planned ? plan.order : undefined)
    if (signal) link.stepAsideFor(watch.requestFault(tools))
    if (!access.fault) return { ...assembly, sections, tools }
  } catch (error) {
    link.stepAsideFor(messageOf(error))
  }
  return assembly.tools ? collectAgain() : assembly
}

/**
 * @param {Link} link
 * @param {AssemblyContext} context
 */
function noteSnapshot(link, context) {
  link.watch.expect(link.access.expectation())
  return collectedNames(link.shared.ctx, link.agent, context)
}

/**
 * @param {Link} link
 * @param {AssemblyContext & { signal: AbortSignal }} context
 * @param {Assembly} assembly
 * @param {string[] | undefined} collected
 */
async function planStep(link, context, assembly, collected) {
  link.stepAsideFor(link.watch.logFault())
  if (link.access.fault) return false
  const fixed = !assembly.tools
  const route = context.modelSelection ?? assembly.variables
  await link.describeStep(route, { sections: assembly.sections.map((section) => section.name), collected })
  await link.access.checkConditions(route, context.signal)
  let plan = await link.fetchPlan()
  if (plan && (await readGuidance(link, context, assembly, plan))) plan = await link.fetchPlan()
  link.follow(plan, fixed)
  // Sections can be dropped on every host, so that part of a plan never has to wait.
  if (plan && link.access.plan) Object.assign(link.access.plan, { dropSections: plan.dropSections, stop: plan.stop })
  return true
}

/**
 * @param {Link} link
 * @param {AssemblyContext} context
 * @returns {Promise<Assembly>}
 */
function assemble(link, context) {
  const own = { ...context }
  ours.add(own)
  link.cover()
  return link.shared.ctx.systemPrompt.assemble(own)
}

/**
 * Notes the text of the sections that leave the prompt, and says whether it has changed.
 * @param {Link} link
 * @param {AssemblyContext} context
 * @param {Assembly} assembly
 * @param {Plan} plan
 */
async function readGuidance(link, context, assembly, { dropSections, guided }) {
  let { sections, variables } = assembly
  // Some sections are empty while their tool is masked.
  if (guided.length > 0 && guidedFor.get(link) !== guided.join()) {
    guidedFor.set(link, guided.join())
    const { agent, modelSelection } = context
    ;({ sections } = await link.access.peek(guided, () => assemble(link, { agent, scope: agent, modelSelection })))
  }
  const { reporter } = link
  const before = reporter.guidance
  for (const { name, text, interpolate, retire } of sections) {
    if (!text || retire || !dropSections.includes(name)) continue
    const rendered =
      interpolate === false ? text : text.replace(/\{\{(\w+)\}\}/g, (whole, key) => variables[key] ?? whole)
    if (rendered !== reporter.guidance[name]) reporter.guidance = { ...reporter.guidance, [name]: rendered }
  }
  return reporter.guidance !== before
}

/**
 * Puts the request's tools in the planned order, with frozen ones as they were last sent.
 * @param {Link} link
 * @param {Definition[]} collected
 * @param {Plan['order']} [order] absent when the sidecar didn't answer, so the last list is kept
 */
function declare(link, collected, order) {
  const { cover } = link.access.mask
  const sent = new Map((link.agent.session.requestHeader()?.tools ?? []).map((tool) => [tool.name, tool]))
  const rest = new Map(collected.filter((tool) => !hides(cover, tool.name)).map((tool) => [tool.name, tool]))
  const kept =
    order ?? [...sent.keys()].filter((name) => link.access.mayDeclare(name)).map((name) => ({ name, frozen: true }))
  const leading = kept.flatMap(({ name, frozen }) => {
    const tool = (frozen && sent.get(name)) || rest.get(name)
    rest.delete(name)
    return tool ?? []
  })
  return [...leading, ...rest.values()]
}
