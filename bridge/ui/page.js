import { serversInTrouble } from '../hosts/servers.js'
import { messageOf } from '../log.js'
import { meetBrowser } from '../settings.js'
import { defaultRoute, survey } from './presets.js'
import { readPatched, save } from './save.js'

/** @import { Survey } from './presets.js' */
/** @import { Context, Plugin } from '../types.js' */
/** @typedef {{ preset?: string, workspace?: string, tool?: string, pageLocale?: string }} Params */

/**
 * Carries the settings page's calls to the sidecar, with the facts that only the host has.
 * The host checks each caller's cookie and origin.
 * @param {Context} inner a context that has `connection`
 * @param {Plugin} plugin
 */
export function servePage(inner, plugin) {
  const { ctx, store } = plugin
  const currentSurvey = keptSurvey(plugin)
  /** @type {Promise<unknown>} */
  let saving = Promise.resolve()

  /** @type {Record<string, (params: Params) => Promise<unknown>>} */
  const actions = {
    async language(params) {
      await meetBrowser(plugin, params.pageLocale)
      return ask(plugin, 'page/language', params)
    },
    async view(params) {
      // A page whose save got no reply asks next how it ended.
      await saving
      const found = await currentSurvey(params)
      const view = await askAbout(found, plugin, 'page/view', { ...params, ...(await readPatched(plugin)) })
      return { ...view, presets: found.presets, preset: found.preset }
    },
    try: async (params) => askAbout(await currentSurvey(params), plugin, 'page/try', params),
    save(params) {
      const saved = save(plugin, (patched) => ask(plugin, 'page/save', { ...params, ...patched }))
      saving = saved.catch(() => {})
      return saved
    },
    async history(params) {
      const records = { ...(await store.readAll()), servers: await serversInTrouble(ctx) }
      return askAbout(await currentSurvey(params), plugin, 'page/history', { ...params, ...records })
    },
    forget: ({ workspace, tool }) => store.forget(workspace, tool).then(() => ({})),
  }
  for (const [name, action] of Object.entries(actions)) {
    inner.connection.fetch.register({
      path: `/api/tool-search/${name}`,
      methods: ['POST'],
      requestBody: 'buffered',
      fetch: (/** @type {Request} */ request) => respond(request, action),
    })
  }
}

/**
 * Keeps the last survey until the host's tools change, because each key typed in the filter is a call.
 * @param {Plugin} plugin
 */
function keptSurvey(plugin) {
  /** @type {{ of: string, found: Survey } | undefined} */
  let kept
  return async (/** @type {Params} */ { preset }) => {
    const of = [preset, plugin.ctx.get('agentPresets')?.defaultId, plugin.registry.generation].join()
    if (kept?.of !== of) kept = { of, found: await survey(plugin, preset) }
    return kept.found
  }
}

/**
 * @param {Request} request
 * @param {(params: Params) => Promise<unknown>} action
 */
async function respond(request, action) {
  const call = await request.json().catch(() => undefined)
  if (typeof call?.rpcId !== 'string') return new Response('expected a client-request in JSON', { status: 400 })
  const result = await action(call.payload ?? {}).then(
    (value) => ({ ok: true, value }),
    (error) => ({ ok: false, error: { code: 'internal', message: messageOf(error), details: {} } }),
  )
  return Response.json({ type: 'server-response', rpcId: call.rpcId, result })
}

/** @param {Plugin} plugin */
function settingsOf({ config, sidecar: { settings } }) {
  return { saved: config.get(), inForce: settings.config, hostLocale: settings.hostLocale }
}

/**
 * @param {Plugin} plugin
 * @param {string} method
 * @param {object} params
 */
function ask(plugin, method, params) {
  return plugin.sidecar.use(({ connection }) => connection.request(method, { ...params, ...settingsOf(plugin) }))
}

/**
 * Asks about a new session on the surveyed preset, in the chosen workspace.
 * @param {Survey} found
 * @param {Plugin} plugin
 * @param {string} method
 * @param {Params} params
 */
async function askAbout(found, plugin, method, params) {
  const { ctx, sidecar, catalogs, store } = plugin
  const habits = params.workspace ? await store.habitsOf({ key: params.workspace, label: '' }) : undefined
  const session = { ...found.session, route: await defaultRoute(ctx), habits }
  const listing = catalogs.acquire(found.tools)
  try {
    return await sidecar.use(async (running) => {
      await catalogs.send(running, listing)
      return running.connection.request(method, { ...params, ...settingsOf(plugin), catalog: listing.id, session })
    })
  } finally {
    catalogs.release(listing)
  }
}
