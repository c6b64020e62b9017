/**
 * Writes one line to stderr. The host's own logger prints nothing in a headless run.
 * @param {string} line
 */
export function log(line) {
  process.stderr.write(`dsh-tool-search: ${line.replaceAll('\n', ' ')}\n`)
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error)
}

/** Returns a log that drops a line which only repeats the one before. */
export function logChanges() {
  let last = ''
  return (/** @type {string} */ line) => {
    if (line !== last) log(line)
    last = line
  }
}
