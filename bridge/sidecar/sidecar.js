import { log, messageOf } from '../log.js'
import { sidecarPath, version } from './binary.js'
import { Connection, RpcError } from './connection.js'

/** @import { Constants } from '../types.js' */
/** @typedef {{ config: unknown, hostLocale: string }} Settings */
/** @typedef {{ connection: Connection, constants: Constants }} Running */

const BAD_CONFIG = -32002
const FIRST_BACKOFF_MS = 250
const LONGEST_BACKOFF_MS = 60_000

/** @param {unknown} error */
export function logUnapplied(error) {
  log(`the new settings were not applied: ${messageOf(error)}`)
}

/** Keeps one sidecar running. Whoever uses it replays their state when they meet a new connection. */
export class Sidecar {
  /** The last settings that weren't refused. */
  settings
  /** What the last handshake said. @type {Constants | undefined} */
  constants
  /** Why the sidecar isn't running. While this is set, nobody waits for it. @type {Error | undefined} */
  outage
  /** @type {Connection | undefined} */
  #connection
  /** @type {Promise<Running> | undefined} */
  #running
  /** Settings that came during an outage. @type {Settings | undefined} */
  #unchecked
  #configuring = Promise.resolve()
  #failures = 0
  #reported = ''
  /** @type {NodeJS.Timeout | undefined} */
  #restart
  #stopped = false
  #cache

  /**
   * @param {Settings} settings
   * @param {string | undefined} cache the plugin's folder in the host's cache
   */
  constructor(settings, cache) {
    this.settings = settings
    this.#cache = cache
  }

  /** Rejects only for bad settings. After any other failure it goes on trying in the background. */
  async start() {
    try {
      await this.#connect()
    } catch (error) {
      if (error instanceof RpcError && error.code === BAD_CONFIG) {
        await this.stop()
        throw new Error(error.message)
      }
      this.#backOff(error)
    }
  }

  /**
   * Runs an exchange, and once more on a new process if this one fails in it.
   * @template T
   * @param {(running: Running) => Promise<T>} exchange
   * @returns {Promise<T>}
   */
  async use(exchange) {
    for (let retried = false; ; retried = true) {
      if (this.outage) throw this.outage
      /** @type {Running | undefined} */
      let running
      try {
        running = await this.#connect()
        const result = await exchange(running)
        this.#failures = 0
        this.#reported = ''
        return result
      } catch (error) {
        if (running && !running.connection.failure) throw error
        if (retried || !running || this.#failures > 0) this.#backOff(error)
        else this.#report(`${messageOf(error)}; restarting it`)
      }
    }
  }

  /**
   * Rejects with the sidecar's reasons, and keeps the old settings, if the new ones are bad.
   * @param {Partial<Settings>} change
   */
  configure(change) {
    // One at a time, or a change of language could undo a change of settings.
    const configured = this.#configuring.then(async () => {
      const settings = { ...this.settings, ...this.#unchecked, ...change }
      // A restart must not fail on settings that nothing has checked, while there are good ones.
      this.#unchecked = this.outage && this.constants ? settings : undefined
      if (this.#unchecked) return
      if (!this.outage) await this.use(({ connection }) => connection.request('configure', settings))
      this.settings = settings
    })
    this.#configuring = configured.catch(() => {})
    return configured
  }

  async stop() {
    this.#stopped = true
    this.outage = new Error('the plugin was unloaded')
    clearTimeout(this.#restart)
    await this.#connection?.close()
  }

  /** @returns {Promise<Running>} */
  #connect() {
    if (!this.#running || !this.#connection || this.#connection.failure) this.#running = this.#spawn()
    return this.#running
  }

  async #spawn() {
    const connection = new Connection(sidecarPath(this.#cache))
    this.#connection = connection
    try {
      const constants = await connection.request('initialize', { version, ...this.settings })
      if (constants.version !== version) {
        throw new Error(
          `the sidecar is version ${constants.version} but the bridge is version ${version}; install the plugin again`,
        )
      }
      connection.maxMessageBytes = constants.maxMessageBytes
      this.constants = constants
      return { connection, constants }
    } catch (error) {
      await connection.close()
      throw error
    }
  }

  /** @param {unknown} error */
  #backOff(error) {
    if (this.outage) return
    this.outage = new Error(messageOf(error))
    this.#report(`${this.outage.message}. Agents keep the tools that they have while it is retried.`)
    this.#scheduleRestart()
  }

  #scheduleRestart() {
    if (this.#stopped) return
    const restart = async () => {
      try {
        await this.#connect()
        if (this.#stopped) return
        this.outage = undefined
        if (this.#unchecked) this.configure({}).catch(logUnapplied)
      } catch (error) {
        if (!this.#stopped) this.outage = new Error(messageOf(error))
        this.#scheduleRestart()
      }
    }
    this.#restart = setTimeout(restart, Math.min(FIRST_BACKOFF_MS * 2 ** this.#failures++, LONGEST_BACKOFF_MS)).unref()
  }

  /** @param {string} line */
  #report(line) {
    if (line !== this.#reported && !this.#stopped) log(line)
    this.#reported = line
  }
}
