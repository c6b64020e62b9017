import { isForwarded } from './entries.js'

/** @import { PlannedAgent } from './agent.js' */
/** @import { Execution, Refusal } from '../types.js' */

/**
 * Returns why a call must not run, or nothing. Only a call that the access in force doesn't allow costs a question.
 * @param {PlannedAgent} agent
 * @param {Execution} exec
 * @returns {Promise<Refusal | undefined>}
 */
export async function refusalFor(agent, exec) {
  const { access } = agent
  // If the tools can't be read, the mask is gone too, and the call is the host's affair.
  if (isForwarded(exec) || (await agent.guarded(() => access.allows(exec.name))) !== false) return undefined
  const answer = await agent.guarded(() => agent.ask(exec))
  if (answer) return answer.refusal

  // The sidecar is down, so its last answer has to do.
  if (!access.current) return undefined
  const { catalog, scope } = access.read()
  if (!catalog.tools.has(exec.name) || scope.own.includes(exec.name)) return undefined
  const { code, text } = access.current.notLoaded
  return { code, text: text.split('{name}').join(exec.name) }
}
