// What a new session on one of the host's presets would have, read without making a session.
import { routeName } from '../agent/history.js'
import { RUN_CODE, toolUpdateOf } from '../hosts/services.js'

/** @import { Assembly, Context, Definition, Plugin } from '../types.js' */
/** @typedef {{ id: string, name?: string }} Preset */
/** @typedef {{ presets: Preset[], preset?: string, tools: Definition[], session: object }} Survey */

const SUBAGENT_ROW = '@deepseek-ai/dsh-tool-subagent'

/**
 * @param {Plugin} plugin
 * @param {string} [wanted] a preset's id. The default one stands in for any that the host doesn't have.
 * @returns {Promise<Survey>}
 */
export async function survey(plugin, wanted) {
  const registry = plugin.ctx.get('agentPresets')
  /** @type {(Preset & { broken?: string })[]} */
  const all = (await registry?.list()) ?? []
  const presets = all.filter(({ broken }) => !broken).map(({ id, name }) => ({ id, name }))
  const ids = presets.map(({ id }) => id)
  const preset = [wanted, registry?.defaultId, ids[0]].find((id) => ids.includes(id))
  const { tools, ...session } = await inScope(registry, preset, (key) => readSession(plugin, key, preset))
  const elsewhere = new Set()
  for (const id of ids) {
    for (const { name } of await inScope(registry, id, (key) => plugin.host.tools.list(key))) elsewhere.add(name)
  }
  for (const { name } of tools) elsewhere.delete(name)
  return { presets, preset, tools, session: { ...session, elsewhere: [...elsewhere] } }
}

/**
 * The route of a new session.
 * @param {Context} ctx
 */
export async function defaultRoute(ctx) {
  const route = ctx.get('agentDefaultModel')?.currentSelection() ?? {}
  const permissions = ctx.get('permissionPresets')?.defaultPreset
  return { model: routeName(route), toolUpdate: await toolUpdateOf(ctx, route), permissions }
}

/**
 * @template T
 * @param {any} registry
 * @param {string | undefined} preset without one, the scope has only the global tools
 * @param {(key: any) => T | Promise<T>} read
 */
async function inScope(registry, preset, read) {
  const scope = preset === undefined ? undefined : await registry.acquireScope(preset)
  try {
    return await read(scope?.key ?? {})
  } finally {
    await scope?.[Symbol.asyncDispose]()
  }
}

/**
 * @param {Plugin} plugin
 * @param {any} key the preset's scope
 * @param {string} [preset]
 */
async function readSession(plugin, key, preset) {
  const { ctx, host } = plugin
  const { tools: shared, ...mode } = host.tools.read(key)
  const own = mode.unlisted ? [] : ownTools(plugin, key, preset)
  const tools = new Map([...shared, ...own].map((tool) => [tool.name, tool]))
  const global = new Set(host.tools.registeredNames())
  const registered = [...host.tools.registeredNames(key)]
  const scope = {
    own: [...new Set([...own.map(({ name }) => name), ...(tools.has(RUN_CODE) ? [RUN_CODE] : [])])],
    preset: registered.filter((name) => !global.has(name)),
    withheld: registered.filter((name) => !tools.has(name)),
    ...mode,
    fixed: host.fixesTools,
  }
  return { tools: [...tools.values()], scope, sections: await readSections(ctx, key) }
}

/**
 * Reads the prompt's sections where a session's plan does, which is before a preset such as Minimal suppresses them.
 * @param {Context} ctx
 * @param {object} key
 */
async function readSections(ctx, key) {
  const context = { scope: key }
  /** @type {Assembly['sections']} */
  let offered = []
  /** @type {(draft: Assembly, about: object, next: () => Promise<Assembly>) => Promise<Assembly>} */
  const listen = async (_draft, about, next) => {
    const assembly = await next()
    if (about === context) offered = assembly.sections
    return assembly
  }
  const stop = ctx.on('system-prompt/assemble', listen, { prepend: true })
  try {
    /** @type {Assembly} */
    const { sections } = await ctx.systemPrompt.assemble(context)
    const sent = new Set(sections.map(({ name }) => name))
    return offered.map(({ name, text }) => ({ name, text, suppressed: !sent.has(name) }))
  } catch {
    return [] // Another plugin's section may fail without an agent. The preview then lacks only the guidance.
  } finally {
    stop()
  }
}

/**
 * Returns the tools that are registered on each agent itself, which only an agent shows. Making one would store a
 * session and run the user's hooks, so without one on this preset, the preset's rows say what DSH itself would add.
 * @param {Plugin} plugin
 * @param {object} key
 * @param {string} [preset]
 * @returns {Definition[]}
 */
function ownTools({ ctx, agents }, key, preset) {
  const registry = ctx.get('agentPresets')
  const newestFirst = [...agents.values()].filter(({ session }) => session.header.origin !== 'subagent').reverse()
  const ownOf = (/** @type {(typeof newestFirst)[number]} */ { access }) => {
    const { catalog, scope } = access.read()
    return scope.own.flatMap((name) => catalog.tools.get(name) ?? [])
  }
  const onPreset = newestFirst.find(({ agent }) => registry?.composedPreset(agent.ctx) === preset)
  if (onPreset) return ownOf(onPreset)

  const names = []
  for (const { options, disabled } of registry?.generations?.get(key)?.mount.tree.entries() ?? []) {
    if (disabled || options.name !== SUBAGENT_ROW || !options.config?.modelSelectionSettings) continue
    names.push(options.config.toolName ?? 'subagent')
    if (ctx.get('subagentModelSelection')?.current().enabled) names.push('list_subagent_models')
  }
  const known = newestFirst.flatMap(ownOf)
  return names.map((name) => known.find((tool) => tool.name === name) ?? { name, description: '', parameters: {} })
}
