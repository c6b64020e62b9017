// What the bridge reads from the host's other services, which are alike on every host.

/** @import { Agent, Call, Context, Route, Session, SessionEvent } from '../types.js' */

/** The tool through which a Code Mode agent runs its programs. */
export const RUN_CODE = 'run_code'

/** A pasted listing can hold thousands of words that look like /name. */
const MOST_SKILLS = 8

/**
 * Writes one call as later hosts take it. It keeps the outer call's id, so that an approval prompt appears at the call that the user sees.
 * @param {string} id
 * @param {Call} call
 */
export function asBatch(id, call) {
  return [{ type: 'tool-call', id, name: call.name, arguments: JSON.stringify(call.arguments) }]
}

/**
 * @param {Context} ctx
 * @param {Agent} agent
 * @returns {Promise<readonly SessionEvent[]>}
 */
export async function readEvents({ sessionQuery }, { session }) {
  // readSession copies and checks the whole log twice over.
  if (!sessionQuery.observeSession) return (await sessionQuery.readSession(session.id)).events
  const observation = await sessionQuery.observeSession(session.id, { projectionMode: 'none' })
  try {
    return observation.events
  } finally {
    observation[Symbol.dispose]()
  }
}

/**
 * Says how a route takes a change of tools. One that can't be resolved is taken to lose its cache.
 * @param {Context} ctx
 * @param {Route} route
 * @returns {Promise<string | undefined>}
 */
export async function toolUpdateOf(ctx, { provider, model }) {
  try {
    return (await ctx.get('llm').resolveModelInfo(provider, model)).toolUpdate
  } catch {
    return undefined
  }
}

/**
 * @param {Context} ctx
 * @param {Agent} agent
 * @returns {string | undefined}
 */
export function permissionPreset(ctx, { session }) {
  return ctx.get('permissionPresets')?.current(session)
}

/**
 * @param {Context} ctx
 * @returns {string}
 */
export function hostLocale(ctx) {
  const forms = ctx.get('settings')?.describe() ?? []
  return forms.find((/** @type {{ ns: string }} */ form) => form.ns === 'locale')?.value?.preference ?? ''
}

/**
 * Makes the host wait for a job when it next flushes a session, as it does before a turn, a disposal and its exit.
 * @param {Context} ctx
 * @param {Session} session
 * @param {Promise<unknown>} job must not reject
 */
export function holdFlush(ctx, session, job) {
  const stop = ctx.on('session/flush', (/** @type {Session} */ flushed) => flushed === session && job)
  void job.then(stop)
}

/**
 * Reads the skills that a message invokes as /name. The host adds them to the request only after its tools are fixed.
 * @param {Context} ctx
 * @param {Agent} agent
 * @param {string} message
 * @returns {Promise<string[]>}
 */
export async function invokedSkills(ctx, agent, message) {
  const names = [...new Set(message.match(/(?<=^|\s)\/[a-z0-9-]+(?=\s|$)/g))].slice(0, MOST_SKILLS)
  const lookup = { cwd: agent.session.header.cwd, scope: agent }
  const skills = await Promise.allSettled(names.map(async (name) => ctx.get('skills')?.get(name.slice(1), lookup)))
  return skills.flatMap((skill) => (skill.status === 'fulfilled' && skill.value?.content) || [])
}
