import { serveCommand } from './command.js'
import { servePage } from './page.js'

/** @import { Link, Shared } from './link.js' */
/** @import { Context, Session } from './types.js' */

/**
 * Adds what people use, on hosts that have a place for it.
 * @param {Shared} shared
 * @param {Map<Session, Link>} links
 */
export function servePeople(shared, links) {
  const { ctx } = shared
  ctx.inject(['commands'], (/** @type {Context} */ inner) => serveCommand(inner, shared, links))
  ctx.inject(['connection'], (/** @type {Context} */ inner) => servePage(inner, shared))
}
