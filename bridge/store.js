import { createHash } from 'node:crypto'
import { basename } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { logChanges, messageOf } from './log.js'

/** @import { Sidecar } from './sidecar/sidecar.js' */
/** @import { Context, Session } from './types.js' */
/** @typedef {{ key: string, label: string }} Workspace */

/** Nothing waits longer than this for the store. On a busy machine, a read during the host's boot can take a second. */
const PATIENCE_MS = 2000
const USAGE = 'usage'
const SHARDS = [...'0123456789abcdef'].map((digit) => `habits_${digit}`)
const NO_HABITS = {}

const digest = (/** @type {string} */ text) => createHash('sha256').update(text).digest('hex').slice(0, 16)
const shardOf = (/** @type {string} */ key) => `habits_${key[0]}`

/**
 * Gives up waiting for something that only the store needs.
 * @template T
 * @param {Promise<T>} work
 */
export const withinPatience = (work) => Promise.race([work, sleep(PATIENCE_MS, undefined, { ref: false })])

/** Sweden writes dates as 2027-01-31. */
export const today = () => new Date().toLocaleDateString('sv')

/**
 * @param {Session} session
 * @returns {Workspace}
 */
export function workspaceOf({ header: { cwd = '' } }) {
  return { key: digest(cwd), label: basename(cwd) }
}

/** Keeps the habits and the daily totals in the host's storage. The sidecar decides what they hold. Nothing here rejects unless the user asked for it. */
export class Store {
  #ctx
  #sidecar
  #log = logChanges()
  /** Each record as it was last read or written. @type {Map<string, Promise<any>>} */
  #known = new Map()
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve()

  /**
   * @param {Context} ctx
   * @param {Sidecar} sidecar
   */
  constructor(ctx, sidecar) {
    this.#ctx = ctx
    this.#sidecar = sidecar
  }

  /**
   * @param {Workspace} workspace
   * @returns {Promise<object>} the same object until it changes
   */
  async habitsOf({ key }) {
    return (await this.#read(shardOf(key)))?.workspaces?.[key] ?? NO_HABITS
  }

  /** Reads everything afresh, for the settings page. */
  async readAll() {
    await this.settled()
    this.#known.clear()
    const [usage, ...shards] = await Promise.all([USAGE, ...SHARDS].map((name) => this.#read(name)))
    return { usage, shards: shards.filter(Boolean), today: today() }
  }

  /**
   * @param {Workspace} workspace
   * @param {Session} session
   * @param {{ habits?: object, usage: { requests: number } }} turn
   */
  async addTurn({ key, label }, { id, header }, { habits, usage }) {
    if (usage.requests === 0) return
    const session = digest((header.origin === 'subagent' && header.parentSession) || id)
    const changes = [
      habits && this.#change(shardOf(key), 'habits/learn', { workspace: key, label, session, turn: habits }),
      this.#change(USAGE, 'usage/add', { turn: usage }),
    ]
    await Promise.all(changes).catch((error) => this.#log(`habits and totals were not saved: ${messageOf(error)}`))
  }

  /**
   * @param {string} [workspace] a key, or nothing for all workspaces
   * @param {string} [tool] nothing for all tools
   */
  async forget(workspace, tool) {
    const shards = SHARDS.filter((shard) => !workspace || shard === shardOf(workspace))
    await Promise.all(shards.map((shard) => this.#change(shard, 'habits/forget', { workspace, tool })))
  }

  /** Waits for the writes so far, within reason. */
  settled() {
    return withinPatience(this.#queue)
  }

  /** @param {string} name */
  #read(name) {
    if (!this.#known.has(name)) {
      const reading = this.#open(name, async (records) => records.get('all')).catch(() => undefined)
      this.#known.set(name, withinPatience(reading))
      // What comes too late for this turn still serves the next session.
      void reading.then(() => this.#known.set(name, reading))
    }
    return this.#known.get(name)
  }

  /**
   * Reads a record again just before it is changed, since another host may have written it.
   * @param {string} name
   * @param {string} method
   * @param {object} params
   */
  #change(name, method, params) {
    return this.#open(name, async (records) => {
      const before = records.get('all')
      const change = { ...params, stored: before, today: today() }
      const { stored } = await this.#sidecar.use(({ connection }) => connection.request(method, change))
      this.#known.set(name, Promise.resolve(stored ?? before))
      if (stored) await records.put('all', stored)
    })
  }

  /**
   * Opens a record for the length of one job. The host reads a domain only when it is opened, and allows one opening at a time.
   * @template T
   * @param {string} name
   * @param {(records: { get: (key: string) => any, put: (key: string, value: object) => Promise<void> }) => Promise<T>} job
   * @returns {Promise<T | undefined>}
   */
  #open(name, job) {
    const done = this.#queue.then(async () => {
      // In this layout the host reads a damaged file as a missing one, so the next write mends it.
      const domain = await this.#ctx.get('storageDomain')?.open({
        name: `tool_search_${name}`,
        version: 1,
        layout: 'per-record',
        tables: { records: { valueSchema: { parse: (/** @type {unknown} */ value) => value } } },
      })
      if (!domain) return undefined
      try {
        return await job(domain.table('records'))
      } finally {
        await domain.close()
      }
    })
    this.#queue = done.catch(() => {})
    return done
  }
}
