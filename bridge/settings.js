import { hostLocale } from './hosts/services.js'
import { log, messageOf } from './log.js'
import { logUnapplied } from './sidecar/sidecar.js'

/** @import { Plugin } from './types.js' */

/** The language of the browser that last opened the host's page. @type {WeakMap<Plugin, string>} */
const browserLocales = new WeakMap()

/**
 * Passes each change of the row's settings, and of the host's language, to the sidecar.
 * Resolves once the sidecar has the language that the host has now.
 * @param {Plugin} plugin
 */
export async function followSettings(plugin) {
  const { ctx, config } = plugin
  ctx.on('loader/volatile-update', () => configure(plugin, { config: config.get() }))
  // The host announces each of its settings when they are first read, and again when they change.
  ctx.on('settings/document-updated', (/** @type {string} */ row) => {
    if (row === 'locale') queueMicrotask(() => readLocale(plugin))
  })
  // At boot the row that holds the language may load after this one.
  ctx.once('agent/created', () => readLocale(plugin))
  if (ctx.agents.list().length > 0) await readLocale(plugin)
}

/**
 * Notes a browser's language. One may come before any agent does, so the host's own is read too.
 * @param {Plugin} plugin
 * @param {unknown} locale
 */
export async function meetBrowser(plugin, locale) {
  if (typeof locale === 'string') browserLocales.set(plugin, locale)
  await readLocale(plugin)
  tellListeners(plugin)
}

/**
 * Says who reads /tools. The host's page follows the browser only until a language is chosen.
 * @param {Plugin} plugin
 */
export function reader(plugin) {
  return { browserLocale: plugin.sidecar.settings.hostLocale ? undefined : browserLocales.get(plugin) }
}

/** @param {Plugin} plugin */
async function readLocale(plugin) {
  try {
    const locale = hostLocale(plugin.ctx)
    if (locale !== plugin.sidecar.settings.hostLocale) await configure(plugin, { hostLocale: locale })
  } catch (error) {
    log(`could not read the language: ${messageOf(error)}`)
  }
}

/**
 * @param {Plugin} plugin
 * @param {object} change
 */
async function configure(plugin, change) {
  await plugin.sidecar.configure(change).catch(logUnapplied)
  for (const agent of plugin.agents.values()) plugin.host.replan(agent)
  tellListeners(plugin)
}

/** @param {Plugin} plugin */
function tellListeners({ settingsListeners }) {
  for (const listener of settingsListeners) listener()
}
