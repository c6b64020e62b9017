import { writeFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import { log } from '../log.js'

/** @import { PlannedAgent } from '../agent/agent.js' */
/** @import { Agent, Plugin } from '../types.js' */

/**
 * Writes an agent's catalog to a new file, for the command line.
 * @param {PlannedAgent} agent
 * @param {string} file relative to the session's working folder
 */
export async function exportCatalog(agent, file) {
  const catalog = await agent.facts.send('agent/export')
  await writeFile(resolve(agent.session.header.cwd ?? '', file), `${JSON.stringify(catalog, null, 1)}\n`, {
    flag: 'wx',
  })
}

/**
 * A headless run takes no commands, so there a variable asks for the export. It is made at the first step.
 * @param {Plugin} plugin
 */
export function exportOnRequest({ ctx, agents }) {
  const file = process.env.DSH_TOOL_SEARCH_EXPORT
  if (!file) return
  const stop = ctx.on(
    'agent/pre-step',
    async (/** @type {{ agent: Agent }} */ { agent }, /** @type {() => unknown} */ next) => {
      stop()
      const planned = agents.get(agent.session)
      await planned?.guarded(() => exportCatalog(planned, file).then(() => log(`wrote the catalog to ${file}`)))
      return next()
    },
  )
}
