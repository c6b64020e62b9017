// The `tool-search-invariant` row. The sidecar checks each record as it folds it; this row reports what it finds.

import { log } from './log.js'

export const name = 'tool-search-invariant'

/** @param {import('./types.js').Context} ctx */
export function apply(ctx) {
  ctx.on('tool-search/breach', (/** @type {string} */ session, /** @type {string} */ breach) =>
    log(`session ${session}: ${breach}`),
  )
}
