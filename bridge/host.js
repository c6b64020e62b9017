// Every call that differs between host generations is here, chosen by feature and never by version.

/** @import { Agent, AssemblyContext, Condition, Context, Definition, Execution, Route, SessionEvent, ToolResult } from './types.js' */

/** The tool through which a Code Mode agent runs its programs. */
export const RUN_CODE = 'run_code'

/** The methods that we can't do without. Of those in one string, any will do. */
const NEEDED = {
  agents: ['list'],
  sessionQuery: ['observeSession or readSession'],
  systemPrompt: ['assemble', 'context'],
  tools: ['execute', 'get', 'getAll or definitions or schemas', 'register', 'restrict'],
}

/** The snapshots that we took ourselves, for one call. @type {WeakSet<object>} */
const ownSnapshots = new WeakSet()

/**
 * Names what this host lacks.
 * @param {Context} ctx
 */
export function missingMethods(ctx) {
  return Object.entries(NEEDED).flatMap(([service, methods]) =>
    methods
      .filter((choice) => !choice.split(' or ').some((method) => typeof ctx[service][method] === 'function'))
      .map((choice) => `${service}.${choice}`),
  )
}

/**
 * Whether the host takes a snapshot of a step's tools before any plugin is asked, so that a plan has to be in place by then.
 * @param {Context} ctx
 */
export function fixesTools({ tools }) {
  return Boolean(tools.resolve ?? tools.definitions ?? tools.getAll)
}

/**
 * Whether an agent's tools can change without a `tools/change` event.
 * @param {Context} ctx
 */
export function changesSilently({ tools }) {
  return Boolean(tools.include)
}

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
 * Names the tools that are registered for a scope, whether or not it sees them now.
 * @param {Context} ctx
 * @param {object} [scope]
 * @returns {Iterable<string>}
 */
export function registeredNames(ctx, scope) {
  const { tools } = ctx
  return tools.names?.(scope).known ?? tools.view?.(scope).knownNames ?? listTools(ctx).map((tool) => tool.name)
}

/**
 * Returns the conditions of the tools that an agent sees. They are listed whether or not those hold.
 * @param {Context} ctx
 * @param {Agent} agent
 */
export function conditionsOf({ tools }, agent) {
  /** @type {Map<string, Condition>} */
  const conditions = new Map()
  // The public way, tools.resolve, can't judge a masked tool, and fails as a whole if one condition throws.
  const registrations = tools.resolve && tools.view?.(agent).registrations
  for (const [name, { when }] of registrations ?? []) if (when) conditions.set(name, when)
  return conditions
}

/**
 * Says whether an agent calls its tools from programs, and whether the host then keeps their list to itself.
 * @param {Context} ctx
 * @param {Agent} agent
 * @param {Definition[]} listed what the agent sees without our mask
 */
export function codeModeOf({ tools }, agent, listed) {
  /** @type {Definition[]} */
  const direct = tools.selectExecutor?.(agent).describe([]).schemas ?? listed
  const codeMode = direct.some((tool) => tool.name === RUN_CODE)
  return { codeMode, unlisted: codeMode && Boolean(tools.getAll) }
}

/**
 * Names the tools of the request that is being assembled, on a host that has already fixed them.
 * @param {Context} ctx
 * @param {Agent} agent
 * @param {AssemblyContext} context
 */
export function collectedNames(ctx, agent, { toolSet, toolStep }) {
  if (toolSet) return [...toolSet.view(agent).keys()]
  return (toolStep?.declarations ?? listTools(ctx, agent)).map((tool) => tool.name)
}

/**
 * Whether the host will turn a call down because its step didn't declare the tool.
 * @param {Execution} exec
 */
export function outsideSnapshot({ name, agent, toolSet, toolStep }) {
  if (toolSet) return !ownSnapshots.has(toolSet) && !toolSet.view(agent).has(name)
  return toolStep !== undefined && !toolStep.declarations.some((tool) => tool.name === name)
}

/**
 * The route of an agent's next step, as far as it is known before that step.
 * @param {Agent} agent
 * @returns {Route}
 */
export function nextRoute({ model, options }) {
  return model?.current() ?? options
}

/**
 * Runs a tool inside another call, through the host's whole pipeline. It keeps the
 * outer call's id, so that an approval prompt appears at the call that the user sees.
 * @param {Context} ctx
 * @param {Execution} outer
 * @param {{ name: string, arguments: object }} call
 * @param {Route} modelSelection the step's route
 * @returns {Promise<ToolResult>}
 */
export async function executeInside({ tools }, { callId, rootCallId, agent, token, signal }, call, modelSelection) {
  const takesBatches = tools.setExecutor ?? tools.definitions ?? tools.getAll
  if (!takesBatches) return tools.execute({ ...call, callId, rootCallId, agent, parent: token, signal })

  // The step's snapshot lacks an inline tool. Without any, the host runs all but the conditional tools.
  const conditional = tools.resolve && !tools.executable(call.name, agent)
  const toolSet = conditional ? await tools.resolve({ agent, modelSelection, signal }) : undefined
  if (toolSet) ownSnapshots.add(toolSet)
  try {
    const calls = [{ type: 'tool-call', id: callId, name: call.name, arguments: JSON.stringify(call.arguments) }]
    return (await tools.execute({ calls, agent, signal, toolSet })).results[0].result
  } finally {
    toolSet?.dispose()
  }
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
