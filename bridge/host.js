// Every call that differs between host generations is here, chosen by feature and never by version.

/** @import { Agent, Context, Definition, Execution, SessionEvent, ToolResult } from './types.js' */

/** The tool through which a Code Mode agent runs its programs. */
export const RUN_CODE = 'run_code'

/**
 * Lists the tools that a scope sees, without copying them where the host allows.
 * @param {Context} ctx
 * @param {object} [scope]
 * @returns {Definition[]}
 */
export function listTools({ tools }, scope) {
  if (tools.getAll) return [...tools.getAll(scope)]
  if (tools.definitions) return [...tools.definitions(scope)]
  return tools.view ? [...tools.view(scope).visible.values()] : tools.schemas(scope)
}

/**
 * Names the tools that are registered for an agent, whether or not a filter withholds them.
 * @param {Context} ctx
 * @param {Agent} agent
 * @returns {Iterable<string>}
 */
export function registeredNames(ctx, agent) {
  return ctx.tools.view?.(agent).knownNames ?? listTools(ctx).map((tool) => tool.name)
}

/**
 * @param {Context} _ctx
 * @param {Agent} _agent
 * @param {Definition[]} tools what the agent sees without our mask
 */
export function inCodeMode(_ctx, _agent, tools) {
  return tools.some((tool) => tool.name === RUN_CODE)
}

/**
 * Runs a tool inside another call, through the host's whole pipeline. It keeps the
 * outer call's id, so that an approval prompt appears at the call that the user sees.
 * @param {Context} ctx
 * @param {Execution} outer
 * @param {{ name: string, arguments: object }} call
 * @returns {Promise<ToolResult>}
 */
export function executeInside(ctx, { callId, rootCallId, agent, token, signal }, call) {
  return ctx.tools.execute({ ...call, callId, rootCallId, agent, parent: token, signal })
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
 * @param {{ provider?: string, model?: string }} route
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
