// The traits of 0.2.3-alpha.3, as read in deepseek-ai/deepseek-harness at 74cf97c26581. Paths are those of its packages/core/.
import { notEmulated, showPlugin, unproxied, useSnapshots, wrap } from './traits.mjs'

export const inject = ['systemPrompt', 'tools']

export function apply(ctx) {
  const tools = unproxied(ctx.tools)

  // tools/src/agent-tools.ts: an included registry answers for each agent, under the agent's masks, and announces no change.
  const included = []
  let denying = []
  wrap(tools, 'view', (view, scope) => {
    const seen = view(scope)
    const layers = tools.layers.chainLayers(scope)
    for (const registry of included) {
      for (const { name } of registry.getAll()) seen.knownNames.add(name)
      for (const tool of registry.getAll(scope)) {
        if (layers.every((layer) => layer.admits(tool.name))) seen.visible.set(tool.name, tool)
      }
    }
    for (const name of denying) seen.restrictableNames.add(name)
    return seen
  })
  const realView = tools.view.bind(tools)

  // tools/src/index.ts, restrict: `deny` takes any name.
  wrap(tools, 'restrict', (restrict, filter) => {
    denying = filter.deny ?? []
    try {
      return restrict(filter)
    } finally {
      denying = []
    }
  })

  // tools/src/index.ts, getAll: the one listing, which in Code Mode has only run_code.
  function getAll(scope) {
    const { visible } = realView(scope)
    return visible.has('run_code') ? [visible.get('run_code')] : [...visible.values()]
  }

  // tools/src/step.ts: a call must name the very definition that its step declared. A program's bindings are pinned too.
  const pinned = new WeakMap()
  function capture({ agent }) {
    const toolStep = { agent, declarations: getAll(agent) }
    pinned.set(toolStep, realView(agent).visible)
    return toolStep
  }

  useSnapshots(ctx, {
    field: 'toolStep',
    capture,
    declared: (toolStep) => pinned.get(toolStep).keys(),
    admits: ({ name, agent, toolStep }) =>
      !toolStep || pinned.get(toolStep).get(name) === realView(agent).visible.get(name),
  })
  Object.assign(tools, {
    getAll,
    include: (registry) => void included.push(registry),
    names: (scope) => ({ known: realView(scope).knownNames }),
    setRoot: notEmulated,
  })
  // docs/upgrade-guide/v0.2.3-alpha.2/tool-registry-roots/guide.md lists what was removed.
  showPlugin(tools, {
    view: undefined,
    schemas: undefined,
    get: (name, scope) => getAll(scope).find((tool) => tool.name === name),
  })
  ctx.provide('hostGeneration', {})
}
