// Puts the sidecar's notes into the conversation, and goes on after a request that the provider rejected.
import { randomUUID } from 'node:crypto'
import { failureFact, NOTE_SOURCE } from './history.js'

/** @import { PlannedAgent } from './agent.js' */
/** @import { Failure, Note, PreStep, Recovery } from '../types.js' */

/** How each agent goes on once its failed turn has ended. @type {WeakMap<PlannedAgent, Recovery>} */
const recoveries = new WeakMap()

/**
 * An ordinary message, so that the session opens without the plugin.
 * @param {Note} note
 */
function messageOf({ text, summary, record }) {
  const source = { kind: NOTE_SOURCE, form: 'notice', summary, ...(record && { record }) }
  return { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source }
}

/**
 * Returns the plan of the request that is about to go out. A compaction runs after the step was planned:
 * the tools stay, but what it removed must come back in this request.
 * @param {PlannedAgent} agent
 * @param {AbortSignal} signal
 */
async function finalPlan(agent, signal) {
  if (!agent.access.hides) return undefined
  if (!agent.facts.historyReplaced) return agent.stepPlan
  agent.facts.describeStep(agent.facts.route, { collected: agent.collectedNames })
  const plan = await agent.requestPlan({ preparing: true }, signal)
  agent.enforceAfterStep(plan.access)
  return plan
}

/**
 * Adds the step's note to what `agent/pre-step` has decided.
 * @param {PlannedAgent} agent
 * @param {{ step: number, signal: AbortSignal }} payload
 * @param {PreStep} decision
 * @returns {Promise<PreStep>}
 */
export async function withNote(agent, { step, signal }, decision) {
  // A turn that has nothing to say makes no request, and a note must not change that.
  if (decision.kind !== 'enter' || (step === 1 && decision.messages.length === 0)) return decision
  const { note, newSeries } = (await finalPlan(agent, signal)) ?? {}
  return {
    ...decision,
    messages: note ? [messageOf(note), ...decision.messages] : decision.messages,
    ...(newSeries && { startsRequestSeries: true }),
  }
}

/**
 * Follows `agent/request-error`.
 * @param {PlannedAgent} agent
 * @param {{ failure: Failure, signal: AbortSignal }} payload
 * @param {boolean} retried whether the host sends the request again
 */
export async function afterFailure(agent, { failure, signal }, retried) {
  if (!agent.access.hides) return
  if (!retried) {
    // The host's own retry would send the same tools, so it takes another turn.
    recoveries.set(agent, await agent.facts.send('agent/recover', { failure: failureFact(failure) }, signal))
  } else if (agent.facts.historyReplaced) {
    const { note } = (await finalPlan(agent, signal)) ?? {}
    if (note) agent.session.append('user/message', messageOf(note), { surfaceOp: 'append' })
  }
}

/**
 * Starts the turn that follows a rejection. It must not wait for anything, or a headless run would end first.
 * @param {PlannedAgent} agent
 */
export function recover(agent) {
  const { retry, next } = recoveries.get(agent) ?? {}
  recoveries.delete(agent)
  if (!retry) return
  agent.enforce(next)
  agent.agent.followup(messageOf(retry))
}
