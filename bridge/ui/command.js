import { setImmediate as soon } from 'node:timers/promises'
import { messageOf } from '../log.js'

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
export function serveCommand(inner, { ctx, sidecar, agents }) {
  const unanswered = { language: 'en', description: 'dsh-tool-search' }
  let words = unanswered
  const handler = async (/** @type {{ agent: Agent }} */ { agent }) => {
    try {
      return { kind: 'success', ...(await agents.get(agent.session)?.facts.send('agent/report')) }
    } catch (error) {
      return {
        kind: 'error',
        text: error === sidecar.outage ? OUTAGE[words.language](messageOf(error)) : messageOf(error),
      }
    }
  }
  const register = () => inner.commands.register({ name: 'tools', description: words.description, handler })
  let unregister = register()

  const describe = async () => {
    // New settings are on their way to the sidecar, and must get there first.
    await soon()
    const latest = await sidecar.use(({ connection }) => connection.request('command/describe', {}))
    if (latest.description === words.description) return
    words = latest
    unregister()
    unregister = register()
  }
  // It fails only in an outage, which is logged already, or once the plugin has gone.
  const tryDescribe = () => void describe().catch(() => {})
  tryDescribe()
  inner.on('agent/created', () => void (words === unanswered && tryDescribe()))
  inner.on('settings/document-updated', (/** @type {string} */ row) => void (row === 'locale' && tryDescribe()))
  // The host tells this to the row's own context alone.
  inner.effect(() => ctx.on('loader/volatile-update', tryDescribe))
}
