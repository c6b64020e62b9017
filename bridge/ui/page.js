import { isDeepStrictEqual } from 'node:util'
import { messageOf } from '../log.js'
import { survey } from './presets.js'

/** @import { Survey } from './presets.js' */
/** @import { Context, Plugin } from '../types.js' */

const OVERTAKEN = new Error('the settings changed during the save')

/**
 * Carries the settings page's calls to the sidecar, with the facts that only the host has.
 * The host checks each caller's cookie and origin.
 * @param {Context} inner a context that has `connection`
 * @param {Plugin} plugin
 */
export function servePage(inner, plugin) {
  /** Kept, because each key typed in the filter is a call. @type {Promise<Survey> | undefined} */
  let surveyed
  const forget = () => {
    surveyed = undefined
  }
  inner.on('tools/change', forget)
  const currentSurvey = () => {
    if (!surveyed) {
      surveyed = survey(plugin)
      surveyed.catch(forget)
    }
    return surveyed
  }

  /** @type {Record<string, (params: object) => Promise<unknown>>} */
  const actions = {
    language: (params) => ask(plugin, 'page/language', params),
    view: async (params) => askAbout(await currentSurvey(), plugin, 'page/view', params),
    try: async (params) => askAbout(await currentSurvey(), plugin, 'page/try', params),
    save: (params) => save(plugin, params),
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
 * @param {Request} request
 * @param {(params: object) => Promise<unknown>} action
 */
async function respond(request, action) {
  const call = await request.json().catch(() => undefined)
  if (typeof call?.rpcId !== 'string') return new Response('expected a client-request in JSON', { status: 400 })
  const result = await action(call.payload).then(
    (value) => ({ ok: true, value }),
    (error) => ({ ok: false, error: { code: 'internal', message: messageOf(error), details: {} } }),
  )
  return Response.json({ type: 'server-response', rpcId: call.rpcId, result })
}

/**
 * @param {Plugin} plugin
 * @param {string} method
 * @param {object} params
 */
function ask({ config, sidecar }, method, params, saved = config.get()) {
  return sidecar.use(({ connection }) => connection.request(method, { ...params, saved }))
}

/**
 * @param {Survey} found
 * @param {Plugin} plugin
 * @param {string} method
 * @param {object} params
 */
async function askAbout(found, { ctx, config, sidecar, catalogs }, method, params) {
  const defaultId = ctx.get('agentPresets')?.defaultId
  const presets = found.presets.map(({ id, tools }) => ({ tools, default: id === defaultId }))
  const listing = catalogs.acquire(found.tools)
  try {
    return await sidecar.use(async (running) => {
      await catalogs.send(running, listing)
      return running.connection.request(method, { ...params, saved: config.get(), catalog: listing.id, presets })
    })
  } finally {
    catalogs.release(listing)
  }
}

/**
 * @param {Plugin} plugin
 * @param {object} draft
 * @returns {Promise<{ faults: unknown[] }>}
 */
async function save(plugin, draft) {
  const { ctx, config } = plugin
  const checked = config.get()
  const { set, remove, faults } = await ask(plugin, 'page/save', draft, checked)
  if (faults.length > 0) return { faults }
  try {
    // Patched, not replaced, so that the other keys keep their order and any `!!js`.
    await ctx.get('configEditor').edit(ctx.fiber.entry, (/** @type {object} */ written) => {
      // Only now does the editor hold its lock, and it has just read the file again.
      if (!isDeepStrictEqual(config.get(), checked)) throw OVERTAKEN
      return Object.fromEntries(Object.entries({ ...written, ...set }).filter(([key]) => !remove.includes(key)))
    })
  } catch (error) {
    if (error === OVERTAKEN) return save(plugin, draft)
    throw error
  }
  return { faults }
}
