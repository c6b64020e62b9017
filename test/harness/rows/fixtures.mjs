// Commands that do what other plugins do: register tools, add prompt sections and mask tools.
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { liveAgent, userMessage } from './agents.mjs'

const SECTION_ORDER = 5000

function definitionOf(tool, runs) {
  return {
    name: tool.name,
    description: tool.description,
    parameters: tool.parameters ?? { type: 'object', properties: {} },
    timeoutMs: tool.timeoutMs,
    isConcurrencySafe: () => tool.concurrencySafe === true,
    output: {
      schema: { type: 'string' },
      render: (_args, text) => [{ type: 'text', text }],
      ...(tool.meta && { presentationMeta: () => tool.meta }),
    },
    async execute(args, exec) {
      const { signal } = exec
      const run = { tool: tool.name, agent: exec.agent?.id, arguments: args }
      runs.push(run)
      try {
        if (tool.delayMs) await sleep(tool.delayMs, undefined, { signal })
        if (tool.hang) await once(signal, 'abort')
      } finally {
        run.aborted = signal.aborted
      }
      signal.throwIfAborted()
      if (tool.fail) throw new Error(tool.fail)
      if (tool.context) {
        exec.deferContext(userMessage(tool.context, { kind: 'fixture', form: 'notice', summary: tool.name }))
      }
      if (tool.concludeTurn) exec.concludeTurn()
      return tool.reply ?? `${tool.name} ran with ${JSON.stringify(args)}`
    },
  }
}

function generationOf({ tools }) {
  if (tools.getAll) return '0.2.3'
  return tools.resolve ? '0.2.2' : '0.2.1'
}

// On 0.2.2 a condition is asked at each step. On 0.2.3 an included registry answers for each agent.
// Neither host announces a change.
function conditionalTools(ctx) {
  const holding = new Set()
  const included = new Map()
  const getAll = (scope) => [...included.values()].filter((tool) => !scope || holding.has(tool.name))
  ctx.tools.include?.({ getAll, get: (name, scope) => getAll(scope).find((tool) => tool.name === name) })
  return {
    set: ({ name, holds }) => void (holds ? holding.add(name) : holding.delete(name)),
    register(definition) {
      if (!ctx.tools.include) return ctx.tools.register(definition, { when: async () => holding.has(definition.name) })
      included.set(definition.name, definition)
      return () => included.delete(definition.name)
    },
  }
}

export function fixtureCommands(ctx, atBoot) {
  const conditional = conditionalTools(ctx)
  const runs = []
  const undoers = []
  const registered = new WeakMap()
  const scopeOf = (id) => (id ? liveAgent(ctx, id).ctx : ctx)

  function removersIn(scope) {
    if (!registered.has(scope)) registered.set(scope, new Map())
    return registered.get(scope)
  }

  function drop({ agent, names }) {
    const removers = removersIn(scopeOf(agent))
    for (const name of names ?? []) {
      removers.get(name)?.()
      removers.delete(name)
    }
  }

  function register({ agent, tools }) {
    const scope = scopeOf(agent)
    drop({ agent, names: tools?.map((tool) => tool.name) })
    for (const tool of tools ?? []) {
      const registry = tool.conditional ? conditional : scope.tools
      removersIn(scope).set(tool.name, registry.register(definitionOf(tool, runs)))
    }
  }

  const undoable = (undo) => undoers.push(undo) - 1
  const section = ({ name, text }) =>
    undoable(ctx.systemPrompt.section({ name, text, order: SECTION_ORDER, interpolate: false }))

  register(atBoot)
  atBoot.sections?.forEach(section)
  let changes = 0
  ctx.on('tools/change', () => void changes++)

  return {
    register,
    drop,
    section,
    mask: ({ agent, filter }) => undoable(scopeOf(agent).tools.restrict(filter)),
    undo: ({ id }) => void undoers[id](),
    setCondition: conditional.set,
    generation: () => generationOf(ctx),
    runs: () => runs,
    toolChanges: () => changes,
    tools({ agent: id }) {
      const agent = id && liveAgent(ctx, id)
      return (ctx.tools.schemas?.(agent) ?? ctx.tools.getAll(agent)).map((tool) => tool.name)
    },
  }
}
