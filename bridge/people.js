import { messageOf } from './log.js'

/** @import { Link, Shared } from './link.js' */
/** @import { Agent, Context, Session } from './types.js' */

/**
 * Adds what people use, on hosts that have a place for it.
 * @param {Shared} shared
 * @param {Map<Session, Link>} links
 */
export function servePeople({ ctx }, links) {
  ctx.inject(['commands'], (/** @type {Context} */ inner) => {
    inner.commands.register({
      name: 'tools',
      description: "Show this session's visible, loaded and hidden tools",
      async handler(/** @type {{ agent: Agent }} */ { agent }) {
        try {
          return { kind: 'success', ...(await links.get(agent.session)?.reporter.request('agent/report')) }
        } catch (error) {
          return { kind: 'error', text: messageOf(error) }
        }
      },
    })
  })
}
