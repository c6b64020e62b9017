import { hostLocale } from './hosts/services.js'
import { log, messageOf } from './log.js'
import { logUnapplied } from './sidecar/sidecar.js'

/** @import { Plugin } from './types.js' */

/**
 * Passes each change of the row's settings, and of the host's language, to the sidecar.
 * @param {Plugin} plugin
 */
export function followSettings({ ctx, config, host, sidecar, agents }) {
  const configure = async (/** @type {object} */ change) => {
    await sidecar.configure(change).catch(logUnapplied)
    for (const agent of agents.values()) host.replan(agent)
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
  ctx.once('agent/created', readLocale)
}
