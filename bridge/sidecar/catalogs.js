/** @import { Running } from './sidecar.js' */
/** @import { Definition, WireTool } from '../types.js' */

// Small enough that each part is answered well within the silence limit.
const PART_CHARS = 4 << 20
const UNCARRIED_DESCRIPTION_CHARS = 1000

/**
 * Agents with equal tools share one catalog, as the sidecar shares its index.
 * @typedef {object} Catalog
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

/** The catalogs in use, and which of them the sidecar has. */
export class Catalogs {
  /** @type {Set<Catalog>} */
  #catalogs = new Set()
  #count = 0
  /** @type {Running | undefined} */
  #running
  /** @type {Map<Catalog, Promise<void>>} */
  #sent = new Map()
  /** The last one sent is kept as the base of the next, even when no agent uses it. @type {Catalog | undefined} */
  #base

  /**
   * The caller must release the catalog.
   * @param {Definition[]} tools
   */
  acquire(tools) {
    const equal = (/** @type {Catalog} */ known) =>
      known.tools.size === tools.length && tools.every((tool) => same(known.tools.get(tool.name), tool))
    const catalog = [...this.#catalogs].find(equal) ?? {
      id: String(++this.#count),
      // Copied field by field, since a whole definition would keep its plugin or agent alive.
      tools: new Map(tools.map(({ name, description, parameters }) => [name, { name, description, parameters }])),
      users: 0,
    }
    this.#catalogs.add(catalog)
    catalog.users++
    return catalog
  }

  /** @param {Catalog | undefined} catalog */
  release(catalog) {
    if (!catalog || --catalog.users > 0) return
    this.#catalogs.delete(catalog)
    if (this.#sent.delete(catalog)) this.#running?.connection.notify('catalog/drop', { id: catalog.id })
  }

  /**
   * Makes sure that the sidecar has a catalog, by sending how it differs from one that it has.
   * @param {Running} running
   * @param {Catalog} catalog
   */
  send(running, catalog) {
    if (running !== this.#running) {
      this.#running = running
      this.#sent.clear()
      this.release(this.#base)
      this.#base = undefined
    }
    const sending = this.#sent.get(catalog) ?? this.#sendChanges(running, catalog)
    this.#sent.set(catalog, sending)
    return sending
  }

  /**
   * @param {Running} running
   * @param {Catalog} catalog
   */
  async #sendChanges(running, catalog) {
    const { connection, constants } = running
    const { id, tools } = catalog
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
    catalog.users++
    this.release(this.#base)
    this.#base = catalog
  }
}
