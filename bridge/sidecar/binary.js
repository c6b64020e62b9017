// Where the package keeps its Go binary. packaging/target.go writes the same layout.
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

/** @type {string} */
export const version = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8')).version

/** @returns {string} the path of this platform's binary, whether or not it exists */
export function binaryPath() {
  const suffix = process.platform === 'win32' ? '.exe' : ''
  return fileURLToPath(
    new URL(`../../bin/${process.platform}-${process.arch}/dsh-tool-search${suffix}`, import.meta.url),
  )
}
