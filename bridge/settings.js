import { hostLocale } from './hosts/services.js'
import { log, messageOf } from './log.js'
import { logUnapplied } from './sidecar/sidecar.js'

/** @import { Plugin } from './types.js' */

/**
 * Passes each change of the row's settings, and of the host's language, to the sidecar.
 * Resolves once the sidecar has the language that the host has now.
 * @param {Plugin} plugin
 */
export async function followSettings({ ctx, config, host, sidecar, agents, settingsListeners }) {
  const configure = async (/** @type {object} */ change) => {
    await sidecar.configure(change).catch(logUnapplied)
    for (const agent of agents.values()) host.replan(agent)
    for (const listener of settingsListeners) listener()
  }
  const readLocale = async () => {
    try {
      const locale = hostLocale(ctx)
      if (locale !== sidecar.settings.hostLocale) await configure({ hostLocale: locale })
    } catch (error) {
      log(`could not read the language: ${messageOf(error)}`)
    }
  }
  ctx.on('loader/volatile-update', () => configure({ config: config.get() }))
  // The host announces each of its settings when they are first read, and again when they change.
  ctx.on('settings/document-updated', (/** @type {string} */ row) => row === 'locale' && queueMicrotask(readLocale))
  // At boot the row that holds the language may load after this one.
  ctx.once('agent/created', readLocale)
  if (ctx.agents.list().length > 0) await readLocale()
}
