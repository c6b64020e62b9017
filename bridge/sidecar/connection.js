import { spawn } from 'node:child_process'

const SILENCE_MS = 5000
const EXIT_GRACE_MS = 500

/** An error that the sidecar answered with, as opposed to its failure to answer. */
export class RpcError extends Error {
  /** @param {{ code: number, message: string }} error */
  constructor({ code, message }) {
    super(message)
    this.code = code
  }
}

/** One sidecar process, from its start to its end. */
export class Connection {
  /** Why the process is no longer usable. @type {Error | undefined} */
  failure
  maxMessageBytes = Number.POSITIVE_INFINITY
  #child
  #exited
  #nextId = 1
  /** @type {Map<number, { resolve: (result: any) => void, reject: (error: Error) => void }>} */
  #waiting = new Map()
  #unread = ''
  #heard = 0
  /** @type {NodeJS.Timeout | undefined} */
  #watchdog

  /** @param {string} binary */
  constructor(binary) {
    // The child needs nothing from the environment, which holds the user's keys. Windows can't start one without SystemRoot.
    const env = process.platform === 'win32' ? { SystemRoot: process.env.SystemRoot } : {}
    const child = spawn(binary, ['serve'], { env, stdio: ['pipe', 'pipe', 'inherit'], windowsHide: true })
    this.#child = child
    this.#exited = new Promise((resolve) => child.on('exit', resolve).on('error', resolve))
    child.on('error', (/** @type {NodeJS.ErrnoException} */ error) => {
      const cause = error.code === 'ENOENT' ? 'is missing' : `can't be run (${error.code})`
      this.#fail(`the sidecar binary ${binary} ${cause}; install the plugin again`)
    })
    child.on('exit', (code, signal) => this.#fail(`the sidecar ended with ${signal ?? `exit code ${code}`}`))
    // A broken pipe is followed by the exit, which says more. Unhandled, it would end the host.
    // A child that couldn't be started for lack of file descriptors has no pipes at all.
    child.stdin?.on('error', () => {})
    child.stdout?.on('error', () => {})
    child.stdout?.setEncoding('utf8').on('data', (chunk) => this.#read(chunk))
  }

  /**
   * @param {string} method
   * @param {object} params
   * @returns {Promise<any>}
   */
  request(method, params) {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure
      const id = this.#nextId++
      this.#write({ id, method, params })
      this.#waiting.set(id, { resolve, reject })
      if (this.#waiting.size === 1) this.#watch()
    })
  }

  /**
   * @param {string} method
   * @param {object} params
   */
  notify(method, params) {
    if (!this.failure) this.#write({ method, params })
  }

  /** Ends the process: by closing its input, and by force if it lingers. */
  async close() {
    this.#settle(new Error('the plugin was unloaded'))
    this.#child.stdin?.end()
    const force = setTimeout(() => this.#child.kill('SIGKILL'), EXIT_GRACE_MS)
    await this.#exited
    clearTimeout(force)
  }

  /** @param {object} message */
  #write(message) {
    const line = Buffer.from(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
    // The sidecar would refuse it too, but without an id to match the refusal to.
    if (line.length > this.maxMessageBytes) {
      throw new RpcError({ code: -32600, message: `the message is over the limit of ${this.maxMessageBytes} bytes` })
    }
    this.#child.stdin?.write(line)
  }

  /** @param {string} chunk */
  #read(chunk) {
    // Not readline, which also splits on U+2028.
    const lines = chunk.split('\n')
    lines[0] = this.#unread + lines[0]
    this.#unread = lines.pop() ?? ''
    try {
      if (this.#unread.length > this.maxMessageBytes || /^[^{]/.test(this.#unread.slice(0, 1))) throw new SyntaxError()
      for (const line of lines) this.#receive(JSON.parse(line))
    } catch {
      this.#unread = ''
      this.#fail('the sidecar wrote something that is not its protocol')
    }
  }

  /** @param {{ id?: number, method?: string, result?: unknown, error?: { code: number, message: string } }} message */
  #receive({ id = 0, method, result, error }) {
    const waiter = this.#waiting.get(id)
    if (method !== 'working' && !(waiter && (result || error))) throw new SyntaxError()
    this.#waiting.delete(id)
    this.#heard++
    this.#watch()
    if (error) waiter?.reject(new RpcError(error))
    else waiter?.resolve(result)
  }

  #watch() {
    clearTimeout(this.#watchdog)
    if (this.#waiting.size === 0) return
    const heard = this.#heard
    // If the host itself was busy, the answer may be waiting in the pipe: look once more before giving up.
    const giveUp = () => this.#heard === heard && this.#fail(`the sidecar was silent for ${SILENCE_MS / 1000} seconds`)
    this.#watchdog = setTimeout(() => {
      this.#watchdog = setTimeout(giveUp, 100)
    }, SILENCE_MS - 100)
  }

  /** @param {string} reason */
  #fail(reason) {
    this.#settle(new Error(reason))
    this.#child.kill('SIGKILL')
    this.#child.stdout?.destroy()
  }

  /** @param {Error} failure */
  #settle(failure) {
    this.failure ??= failure
    clearTimeout(this.#watchdog)
    for (const waiter of this.#waiting.values()) waiter.reject(this.failure)
    this.#waiting.clear()
  }
}
