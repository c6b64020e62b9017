// Writes the settings page's changes to the profile's patch file.
import { readFile } from 'node:fs/promises'
import { isDeepStrictEqual } from 'node:util'

/** @import { Plugin } from '../types.js' */
/** @typedef {{ path: string[], value?: unknown }} Edit */

const OVERTAKEN = new Error('the settings changed during the save')

/**
 * Reads the row as the user wrote it, so that the sidecar can say what a save would lose.
 * @param {Plugin} plugin
 */
export async function readPatched({ ctx }) {
  // A file that can't be read has no comments to lose, and the host says why if it can't write it either.
  const file = await readFile(ctx.get('configEditor')?.documentPath, 'utf8').catch(() => '')
  return { file, written: ctx.fiber.entry.options.config }
}

/**
 * @param {Plugin} plugin
 * @param {(patched: object) => Promise<{ edits: Edit[], faults: unknown[] }>} check asks the sidecar about the draft
 * @returns {Promise<{ faults: unknown[] }>}
 */
export async function save(plugin, check) {
  const { ctx, config } = plugin
  const checked = config.get()
  const patched = await readPatched(plugin)
  const { edits, faults } = await check(patched)
  if (edits.length === 0) return { faults }
  try {
    await ctx.get('configEditor').edit(ctx.fiber.entry, (/** @type {object} */ written) => {
      // Only now does the editor hold its lock, and it has just read the file again.
      if (!isDeepStrictEqual([config.get(), written], [checked, structuredClone(patched.written ?? {})]))
        throw OVERTAKEN
      return edits.reduce(edited, written)
    })
  } catch (error) {
    if (error === OVERTAKEN) return save(plugin, check)
    throw error
  }
  return { faults }
}

/**
 * Changes one value. The others keep their order and any `!!js`.
 * @param {any} held
 * @param {Edit} edit
 * @returns {any}
 */
function edited(held, { path: [key, ...path], value }) {
  if (key === undefined) return value
  const next = { ...held, [key]: edited(held[key], { path, value }) }
  if (next[key] === undefined) delete next[key]
  return next
}
