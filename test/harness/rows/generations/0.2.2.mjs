// The traits of 0.2.2, as read in shipitdev/reevo at 3a39e013cd6c. Paths are those of its packages/core/.
import { notEmulated, showPlugin, unproxied, useSnapshots, wrap } from './traits.mjs'

export const inject = ['systemPrompt', 'tools']

export function apply(ctx) {
  const tools = unproxied(ctx.tools)
  const realView = tools.view.bind(tools)

  // tools/src/index.ts, register: a tool can have a condition, and is listed whether or not that holds.
  const conditions = new WeakMap()
  wrap(tools, 'register', (register, definition, { when } = {}) => {
    if (when) conditions.set(definition, when)
    return register(definition)
  })

  // tool-executor-ptc/src/index.ts: run_code belongs to the executor, and no listing has it.
  function view(scope) {
    const seen = realView(scope)
    seen.visible.delete('run_code')
    const registration = ([name, definition]) => [name, { definition, when: conditions.get(definition) }]
    return { ...seen, registrations: new Map([...seen.visible].map(registration)) }
  }
  const definitions = (scope) => [...view(scope).visible.values()]
  const selectExecutor = (scope) => ({
    describe: (given) => ({ schemas: tools.modeFor(scope) === 'ptc' ? [{ name: 'run_code' }] : given }),
  })

  // tools/src/index.ts, resolve: a step has the tools that were visible and whose condition held, until they are masked or replaced.
  async function resolve(step) {
    const admitted = []
    for (const definition of definitions(step.agent)) {
      if (!conditions.has(definition) || (await conditions.get(definition)(step))) admitted.push(definition)
    }
    return {
      dispose: () => void admitted.splice(0),
      view(scope) {
        const { visible } = realView(scope)
        const kept = admitted.filter((tool) => scope === step.agent && visible.get(tool.name) === tool)
        return new Map(kept.map((tool) => [tool.name, tool]))
      },
    }
  }

  // tools/src/index.ts, executable: without a snapshot, a conditional tool can't run.
  function executable(name, scope, toolSet) {
    if (toolSet) return toolSet.view(scope).get(name)
    const definition = realView(scope).visible.get(name)
    return conditions.has(definition) ? undefined : definition
  }

  useSnapshots(ctx, {
    field: 'toolSet',
    capture: resolve,
    declared: (toolSet, agent) => toolSet.view(agent).keys(),
    admits: ({ name, agent, toolSet }) => name === 'run_code' || executable(name, agent, toolSet),
  })
  Object.assign(tools, { definitions, executable, resolve, selectExecutor, setExecutor: notEmulated })
  showPlugin(tools, {
    view,
    get: (name, scope) => view(scope).visible.get(name),
    schemas: (scope) => definitions(scope).map((definition) => tools.schemaOf(definition, true)),
  })
  ctx.provide('hostGeneration', {})
}
