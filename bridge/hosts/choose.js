// The one place that tells hosts apart. It goes by features, never by version.
import { CorrectingHost } from './correcting.js'
import { FixingHost } from './fixing.js'
import { ToolSetTools } from './tool-set.js'
import { ToolStepTools } from './tool-step.js'

/** @import { Context, Host } from '../types.js' */

/** The methods that we can't do without. Of those in one string, any will do. */
const NEEDED = {
  agents: ['list'],
  sessionQuery: ['observeSession or readSession'],
  systemPrompt: ['assemble'],
  tools: ['execute', 'get', 'getAll or definitions or schemas', 'register', 'restrict'],
}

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
 * @param {Context} ctx
 * @returns {Host}
 */
export function chooseHost(ctx) {
  if (ctx.tools.getAll) return new FixingHost(ctx, new ToolStepTools(ctx))
  if (ctx.tools.definitions) return new FixingHost(ctx, new ToolSetTools(ctx))
  return new CorrectingHost(ctx)
}
