import { unlessAborted } from './entries.js'
import { listTools } from './host.js'

/** @import { Link } from './link.js' */
/** @import { Assembly, AssemblyContext, Definition, Plan } from './types.js' */

/** The assemblies that we started ourselves, and must leave alone. @type {WeakSet<AssemblyContext>} */
const ours = new WeakSet()

/** The plan that each agent's guidance was last read for. @type {WeakMap<Link, string>} */
const guidedFor = new WeakMap()

/**
 * The `system-prompt/assemble` listener. It plans the request, and corrects what the host has collected for it.
 * @param {Link} link
 * @param {AssemblyContext & { signal?: AbortSignal }} context
 * @param {() => Promise<Assembly>} next
 */
export async function shapeRequest(link, context, next) {
  if (ours.has(context)) return next()
  const { version } = link.access
  let assembly = await next()
  // Without a signal this is someone's inspection, which must not move a step that is under way.
  let planned = false
  if (context.signal) {
    const planning = link.guarded(() => planStep(link, context, assembly))
    planned = (await unlessAborted(planning, context.signal).catch(() => false)) === true
  }
  if (assembly.tools && link.access.version !== version) {
    assembly = (await link.guarded(() => assemble(link, context))) ?? assembly
  }
  const { plan } = link.access
  if (!plan) return assembly
  if (planned && plan.stop) throw new Error(plan.stop)
  const sections = assembly.sections.filter((section) => !plan.dropSections.includes(section.name))
  return {
    ...assembly,
    sections,
    ...(assembly.tools && { tools: declare(link, assembly.tools, planned ? plan.order : undefined) }),
  }
}

/**
 * @param {Link} link
 * @param {AssemblyContext} context
 * @param {Assembly} assembly
 */
async function planStep(link, context, assembly) {
  const fixed = !assembly.tools
  const collected = fixed ? listTools(link.shared.ctx, link.agent).map((tool) => tool.name) : undefined
  await link.describeStep(assembly.variables, { sections: assembly.sections.map((section) => section.name), collected })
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
    const { agent } = context
    ;({ sections } = await link.access.peek(guided, () => assemble(link, { agent, scope: agent })))
  }
  const { reporter } = link
  const before = reporter.guidance
  for (const { name, text, interpolate } of sections) {
    if (!text || !dropSections.includes(name)) continue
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
  const sent = new Map((link.agent.session.requestHeader()?.tools ?? []).map((tool) => [tool.name, tool]))
  const rest = new Map(collected.filter((tool) => !link.access.masked.has(tool.name)).map((tool) => [tool.name, tool]))
  const kept =
    order ?? [...sent.keys()].filter((name) => link.access.mayDeclare(name)).map((name) => ({ name, frozen: true }))
  const leading = kept.flatMap(({ name, frozen }) => {
    const tool = (frozen && sent.get(name)) || rest.get(name)
    rest.delete(name)
    return tool ?? []
  })
  return [...leading, ...rest.values()]
}
