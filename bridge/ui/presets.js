import { RUN_CODE } from '../hosts/services.js'

/** @import { Definition, Plugin } from '../types.js' */
/** @typedef {{ tools: Definition[], presets: { id: string, tools: string[] }[] }} Survey */

/**
 * Lists the global tools and those of every preset, without a session.
 * @param {Plugin} plugin
 * @returns {Promise<Survey>}
 */
export async function survey({ ctx, host }) {
  const globals = new Map(host.tools.list().map((tool) => [tool.name, tool]))
  const all = new Map(globals)
  const registry = ctx.get('agentPresets')
  const presets = []
  for (const { id, broken } of (await registry?.list()) ?? []) {
    if (broken) continue
    const scope = await registry.acquireScope(id)
    try {
      const added = host.tools.list(scope.key).filter(({ name }) => !globals.has(name) && name !== RUN_CODE)
      for (const tool of added) if (id === registry.defaultId || !all.has(tool.name)) all.set(tool.name, tool)
      presets.push({ id, tools: added.map((tool) => tool.name) })
    } finally {
      await scope[Symbol.asyncDispose]()
    }
  }
  all.delete(RUN_CODE)
  return { tools: [...all.values()], presets }
}
