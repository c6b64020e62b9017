/** @import { Running } from './sidecar.js' */
/** @import { Definition, WireTool } from './types.js' */

// Small enough that each part is answered well within the silence limit.
const PART_CHARS = 4 << 20
const UNCARRIED_DESCRIPTION_CHARS = 1000

/**
 * A set of tools that agents with equal catalogs share, as the sidecar shares its index.
 * @typedef {object} Listing
 * @property {string} id
 * @property {Map<string, Definition>} tools
 * @property {number} users
 */

/** @param {unknown} schema */
function schemaText(schema) {
  try {
    return JSON.stringify(schema) ?? '{}'
  } catch {
    return '' // Cyclic, or too deep for the stack.
  }
}

/**
 * @param {Definition} tool
 * @param {number} maxChars
 * @returns {WireTool}
 */
export function toWire({ name, description = '', parameters }, maxChars) {
  const schema = schemaText(parameters)
  if (description.length + schema.length <= maxChars) return { name, description, parameters: schema }
  return { name, description: description.slice(0, UNCARRIED_DESCRIPTION_CHARS), parameters: '' }
}

/**
 * @param {Definition | undefined} known
 * @param {Definition} tool
 */
function same(known, tool) {
  if (!known || known.description !== tool.description) return false
  if (known.parameters !== tool.parameters && schemaText(known.parameters) !== schemaText(tool.parameters)) return false
  // A reconnect makes new but equal objects. Holding those makes the next comparison a cheap one.
  known.parameters = tool.parameters
  return true
}

/** The listings in use, and which of them the sidecar has. */
export class Catalogs {
  /** @type {Set<Listing>} */
  #listings = new Set()
  #count = 0
  /** @type {Running | undefined} */
  #running
  /** @type {Map<Listing, Promise<void>>} */
  #sent = new Map()
  /** The last one sent is kept as the base of the next, even when no agent uses it. @type {Listing | undefined} */
  #base

  /**
   * The caller must release the listing.
   * @param {Definition[]} tools
   */
  acquire(tools) {
    const equal = (/** @type {Listing} */ known) =>
      known.tools.size === tools.length && tools.every((tool) => same(known.tools.get(tool.name), tool))
    const listing = [...this.#listings].find(equal) ?? {
      id: String(++this.#count),
      // Copied field by field, since a whole definition would keep its plugin or agent alive.
      tools: new Map(tools.map(({ name, description, parameters }) => [name, { name, description, parameters }])),
      users: 0,
    }
    this.#listings.add(listing)
    listing.users++
    return listing
  }

  /** @param {Listing | undefined} listing */
  release(listing) {
    if (!listing || --listing.users > 0) return
    this.#listings.delete(listing)
    if (this.#sent.delete(listing)) this.#running?.connection.notify('catalog/drop', { id: listing.id })
  }

  /**
   * Makes sure that the sidecar has a listing, by sending how it differs from one that it has.
   * @param {Running} running
   * @param {Listing} listing
   */
  send(running, listing) {
    if (running !== this.#running) {
      this.#running = running
      this.#sent.clear()
      this.release(this.#base)
      this.#base = undefined
    }
    const sending = this.#sent.get(listing) ?? this.#sendChanges(running, listing)
    this.#sent.set(listing, sending)
    return sending
  }

  /**
   * @param {Running} running
   * @param {Listing} listing
   */
  async #sendChanges(running, listing) {
    const { connection, constants } = running
    const { id, tools } = listing
    const base = this.#base
    let part = {
      id,
      size: tools.size,
      base: base?.id,
      remove: [...(base?.tools.keys() ?? [])].filter((name) => !tools.has(name)),
    }
    /** @type {WireTool[]} */
    let put = []
    let chars = 0
    // The size alone is enough to have a catalog that is over the limit refused.
    for (const tool of tools.size > constants.maxTools ? [] : tools.values()) {
      if (same(base?.tools.get(tool.name), tool)) continue
      const wire = toWire(tool, constants.maxDefinitionBytes)
      put.push(wire)
      chars += wire.description.length + wire.parameters.length
      if (chars < PART_CHARS) continue
      await connection.request('catalog/put', { ...part, put })
      part = { ...part, base: id, remove: [] }
      put = []
      chars = 0
    }
    await connection.request('catalog/put', { ...part, put })
    if (running !== this.#running) return
    listing.users++
    this.release(this.#base)
    this.#base = listing
  }
}
