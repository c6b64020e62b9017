import { messageOf } from '../log.js'
import { reader } from '../settings.js'
import { exportCatalog } from './export.js'

/** @import { PlannedAgent } from '../agent/agent.js' */
/** @import { Agent, Context, Plugin } from '../types.js' */

/** The one message that the sidecar can't word. @type {Record<string, (cause: string) => string>} */
const OUTAGE = {
  en: (cause) => `Fault: ${cause}.\nThis session keeps the tools that it has while the sidecar is retried.`,
  zh: (cause) => `故障：${cause}。\n正在重试启动 sidecar，期间此会话保留已有的工具。`,
}

/**
 * Registers /tools, and again whenever its description changes language.
 * @param {Context} inner a context that has `commands`
 * @param {Plugin} plugin
 */
export function serveCommand(inner, plugin) {
  const { sidecar, agents, settingsListeners } = plugin
  const unanswered = { language: 'en', description: 'dsh-tool-search', hint: '…' }
  let words = unanswered
  const handler = async (/** @type {{ agent: Agent, rawInput: string }} */ { agent, rawInput }) => {
    try {
      const planned = agents.get(agent.session)
      if (!planned) throw new Error('the agent has ended')
      return await run(planned, rawInput)
    } catch (error) {
      const cause = messageOf(error)
      return { kind: 'error', text: error === sidecar.outage ? OUTAGE[words.language](cause) : cause }
    }
  }
  const register = () =>
    inner.commands.register({ name: 'tools', description: words.description, input: { hint: words.hint }, handler })
  let unregister = register()

  const describe = async () => {
    const latest = await sidecar.use(({ connection }) => connection.request('command/describe', reader(plugin)))
    if (latest.description === words.description) return
    words = latest
    unregister()
    unregister = register()
  }
  // It fails only in an outage, which is logged already, or once the plugin has gone.
  const tryDescribe = () => void describe().catch(() => {})
  tryDescribe()
  inner.on('agent/created', () => void (words === unanswered && tryDescribe()))
  settingsListeners.add(tryDescribe)
  inner.effect(() => () => settingsListeners.delete(tryDescribe))
}

/**
 * @param {PlannedAgent} agent
 * @param {string} input
 */
async function run(agent, input) {
  await agent.plugin.store.settled()
  if (agent.idle) agent.facts.describeStep(agent.nextRoute())
  const servers = await agent.serversInTrouble()
  const params = { input, servers, ...reader(agent.plugin) }
  const { text, failed, forget, export: file } = await agent.facts.send('agent/report', params)
  if (forget !== undefined) await agent.plugin.store.forget(agent.workspace.key, forget)
  if (file) await exportCatalog(agent, file)
  return { kind: failed ? 'error' : 'success', text }
}
