#!/usr/bin/env node
// The package's `bin`: hands the command line to this platform's binary.
import { spawnSync } from 'node:child_process'
import { binaryPath } from './sidecar/binary.js'

const { error, signal, status } = spawnSync(binaryPath(), process.argv.slice(2), { stdio: 'inherit' })
if (error) console.error(`dsh-tool-search: cannot run its binary (${error.message}). Install the package again.`)
if (signal) process.kill(process.pid, signal)
process.exitCode = status ?? 1
