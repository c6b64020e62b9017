// The `tool-search` row. docs/architecture.md follows one step through these folders.
import z from '@deepseek-ai/schemastery'
import { followAgents } from './agent/follow.js'
import { chooseHost, missingMethods } from './hosts/choose.js'
import { Registry } from './hosts/registry.js'
import { log, logChanges } from './log.js'
import { followSettings } from './settings.js'
import { Catalogs } from './sidecar/catalogs.js'
import { Sidecar } from './sidecar/sidecar.js'
import { Store } from './store.js'
import { serveCommand } from './ui/command.js'
import { exportOnRequest } from './ui/export.js'
import { servePage } from './ui/page.js'

/** @import { Context, Plugin } from './types.js' */

export const name = 'tool-search'
export const inject = ['agents', 'sessionQuery', 'systemPrompt', 'tools']

// The sidecar holds the one schema. Volatile, so that a change of settings doesn't reload the plugin.
export const Config = z.any().default({}).volatile()

/**
 * @param {Context} ctx
 * @param {{ get: () => unknown }} config
 */
export async function apply(ctx, config) {
  const missing = missingMethods(ctx)
  if (missing.length > 0) {
    log(`all tools stay visible: this host lacks ${missing.join(', ')}; look for a newer dsh-tool-search`)
    return
  }
  const cache = ctx.get('dshHomePath')?.('cache', 'dsh-tool-search')
  const sidecar = new Sidecar({ config: config.get(), hostLocale: '' }, cache)
  /** @type {Plugin['agents']} */
  const agents = new Map()
  const store = new Store(ctx, sidecar)
  ctx.effect(() => async () => {
    for (const agent of agents.values()) agent.close()
    agents.clear()
    await store.settled()
    await sidecar.stop()
  })
  await sidecar.start()

  const host = chooseHost(ctx)
  const registry = new Registry(ctx, host, () => {
    for (const agent of agents.values()) void agent.guarded(() => host.toolsChanged(agent))
  })
  /** @type {Plugin} */
  const plugin = {
    ctx,
    config,
    host,
    registry,
    sidecar,
    store,
    agents,
    catalogs: new Catalogs(),
    settingsListeners: new Set(),
    log: logChanges(),
  }
  await followSettings(plugin)
  // Not every profile has a place for these two.
  ctx.inject(['commands'], (/** @type {Context} */ inner) => serveCommand(inner, plugin))
  ctx.inject(['connection'], (/** @type {Context} */ inner) => servePage(inner, plugin))
  exportOnRequest(plugin)
  await followAgents(plugin)
}
