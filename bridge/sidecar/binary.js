// Where the package keeps its Go binary. packaging/target.go writes the same layout.
import { copyFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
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

/**
 * Windows refuses to delete a running program, so updating or removing the package while DSH runs would
 * fail halfway. There the sidecar runs from a copy.
 * @param {string | undefined} cache the plugin's folder in the host's cache
 * @returns {string} the path of the binary to run as the sidecar
 */
export function sidecarPath(cache) {
  const binary = binaryPath()
  if (process.platform !== 'win32' || !cache) return binary
  const copy = join(cache, 'dsh-tool-search.exe')
  try {
    if (!existsSync(copy) || !readFileSync(copy).equals(readFileSync(binary))) {
      mkdirSync(cache, { recursive: true })
      copyFileSync(binary, copy)
    }
    return copy
  } catch {
    // Another host may be running the copy of another version. The package's own binary works as well.
    return binary
  }
}
