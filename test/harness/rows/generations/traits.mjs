// What 0.2.2 and 0.2.3 have in common, laid over the real 0.2.1. Paths are those of upstream's packages/core/.

export const unproxied = (service) => service[Symbol.for('cordis.original')]

/** Replaces a method for everyone. The replacement gets the old one, bound, as its first argument. */
export function wrap(service, method, replacement) {
  const original = service[method]
  service[method] = function (...args) {
    return replacement(original.bind(this), ...args)
  }
}

/** Shows the plugin other methods, or none, while the host's own code keeps those that it was written for. */
export function showPlugin(service, methods) {
  for (const [name, later] of Object.entries(methods)) {
    const original = service[name]
    Object.defineProperty(service, name, {
      get() {
        return this.ctx.fiber.entry?.options.id === 'tool-search' ? later : original
      },
    })
  }
}

/** A row only marks the host as one that has these calls. */
export function notEmulated() {
  throw new Error('this test row has only the name of that method')
}

// agent/src/model-selection.ts: the agent holds its model, and a choice is an event of the session.
function giveAgentsAModel(ctx) {
  const giveModel = ({ agent }) => {
    let selected = { provider: agent.options.provider, model: agent.options.model }
    agent.model = {
      current: () => selected,
      select({ provider, model }) {
        if (provider === selected.provider && model === selected.model) return
        selected = { provider, model }
        agent.session.append('model/selection', selected)
      },
    }
  }
  ctx.on('agent/created', giveModel, { prepend: true })
}

// vendor/loader/src/config/entry.ts: a fiber's `config` is the raw one, and the parsed one is its `effectiveConfig`.
function keepConfigRaw(ctx) {
  const giveRawConfig = (fiber) => {
    if (fiber.entry?.options.id !== 'tool-search' || 'effectiveConfig' in fiber) return
    const plugin = /dsh-tool-search[\\/]bridge/
    fiber.effectiveConfig = fiber.config
    Object.defineProperty(fiber, 'config', {
      // This host's loader reads the same member, and needs the parsed one.
      get: () => (plugin.test(new Error().stack.split('\n')[2]) ? fiber.entry.options.config : fiber.effectiveConfig),
      set: (parsed) => {
        fiber.effectiveConfig = parsed
      },
    })
  }
  ctx.on('internal/status', giveRawConfig, { global: true })
}

// system-prompt/src/index.ts: listeners get no tools, and any that they return are ignored.
function assembleWithoutTools(ctx, assemble, context, onCollected) {
  const keepTools = async (assembly, assembling, next) => {
    if (assembling !== context) return next()
    onCollected?.()
    const { tools } = assembly
    delete assembly.tools
    return { ...(await next()), tools }
  }
  // Added for each call, to be ahead of every listener. The host reads its listeners before it first waits.
  const stop = ctx.on('system-prompt/assemble', keepTools, { prepend: true })
  try {
    return assemble(context)
  } finally {
    stop()
  }
}

// tools/src/batch.ts: calls come as the model wrote them, have no parent, and without `log` leave no events.
function batchesOver(executeOne, field) {
  return async ({ calls, agent, signal, [field]: snapshot }) => {
    const results = []
    for (const { id, name, arguments: text } of calls) {
      const call = { callId: id, name, arguments: JSON.parse(text), agent, signal, inBatch: true, [field]: snapshot }
      results.push({ callId: id, result: await executeOne(call) })
    }
    return {
      results,
      additionalContexts: results.flatMap(({ result }) => result.additionalContexts ?? []),
      concluded: results.some(({ result }) => result.concludesTurn),
    }
  }
}

function unknownTool(name) {
  const message = `unknown tool "${name}"`
  const error = { message, info: { name: 'ToolNotFoundError', code: 'UNKNOWN_TOOL' } }
  return { isError: true, content: [{ type: 'text', text: `Error: ${message}` }], error }
}

/**
 * Gives the host steps that work from a snapshot of the tools.
 * - `field` names the snapshot in an assembly's context and in a call.
 * - `capture(step)` takes it, `declared(snapshot, agent)` names its tools, and `admits(exec)` judges a call by it.
 */
export function useSnapshots(ctx, { field, capture, declared, admits }) {
  const tools = unproxied(ctx.tools)
  const snapshots = new WeakMap()
  let assembling
  giveAgentsAModel(ctx)
  keepConfigRaw(ctx)

  wrap(tools, 'view', (view, scope) => {
    const seen = view(scope)
    if (!assembling) return seen
    const inStep = ([name]) => name === 'run_code' || assembling.has(name)
    return { ...seen, visible: new Map([...seen.visible].filter(inStep)) }
  })

  // agent-loop/src/agent.ts, preStep: the snapshot is taken before the prompt is assembled, and the route with it.
  wrap(unproxied(ctx.systemPrompt), 'assemble', async (assemble, context = {}) => {
    const { agent, signal } = context
    if (!agent || !signal) return assembleWithoutTools(ctx, assemble, context)
    const modelSelection = agent.model.current()
    const captured = capture({ agent, modelSelection, signal })
    const snapshot = captured instanceof Promise ? await captured : captured
    snapshots.set(agent, snapshot)
    // Only the providers of tools and sections see the narrowed view. The listeners run after them.
    assembling = new Set(declared(snapshot, agent))
    const widen = () => {
      assembling = undefined
    }
    try {
      return assembleWithoutTools(ctx, assemble, { ...context, modelSelection, [field]: snapshot }, widen)
    } finally {
      widen()
    }
  })

  // tools/src/pipeline.ts: a call carries its snapshot. One outside it meets the policies, and then fails as unknown.
  wrap(tools, 'createExecution', (create, input) => {
    const created = create(input)
    const snapshot = input.inBatch ? input[field] : snapshots.get(input.agent)
    if (snapshot) created.exec[field] = snapshot
    return created
  })
  wrap(tools, 'dispatchToolBody', async (dispatch, exec) => (admits(exec) ? dispatch(exec) : unknownTool(exec.name)))

  showPlugin(tools, { execute: batchesOver(tools.execute.bind(tools), field) })
}
