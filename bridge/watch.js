import { hiddenCount, hides } from './mask.js'

/** @import { Cover } from './mask.js' */
/** @import { Definition, SessionEvent } from './types.js' */

/** Notices a host that has every call we need, but on which a hidden tool still couldn't be reached. */
export class Watch {
  /** What the request under way should have, and should lack. @type {{ entries: string[], cover: Cover } | undefined} */
  #expected
  #loaded = false
  #sawStep = false
  #sawResult = false

  /** @param {SessionEvent} event */
  observe({ type }) {
    if (type === 'step/start') this.#sawStep = true
    if (type === 'tool/result') this.#sawResult = true
  }

  noteLoad() {
    this.#loaded = true
  }

  /** Says, between two steps, why a load can't take effect. */
  logFault() {
    if (this.#loaded && !(this.#sawStep && this.#sawResult))
      return 'the host does not announce its steps and tool results'
    return undefined
  }

  /** @param {{ entries: string[], cover: Cover } | undefined} expected */
  expect(expected) {
    this.#expected = expected
  }

  /**
   * Says how a request's tools break the plan. One with no tools at all has been emptied on purpose.
   * @param {Definition[]} [tools]
   */
  requestFault(tools = []) {
    if (!this.#expected || tools.length === 0) return undefined
    const { entries, cover } = this.#expected
    const sent = new Set(tools.map((tool) => tool.name))
    const lost = entries.find((name) => !sent.has(name))
    if (lost) return `the host or another plugin left ${lost} out of a request`
    const leaked = [...sent].filter((name) => hides(cover, name)).length
    return leaked > 0 && leaked === hiddenCount(cover) ? 'the host declares masked tools' : undefined
  }
}
