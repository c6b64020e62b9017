// The row that the Go harness commands. It speaks the JSON-RPC of Go's net/rpc, one message a line.
import { readFileSync } from 'node:fs'
import { connect } from 'node:net'
import { agentCommands } from './agents.mjs'
import { fixtureCommands } from './fixtures.mjs'
import { loaderCommands } from './loader.mjs'
import { policyCommands } from './policy.mjs'

export const name = 'harness-driver'
export const inject = ['agentDefaultModel', 'agents', 'sessions', 'systemPrompt', 'tools']

const AsyncFunction = (async () => {}).constructor

export function apply(ctx, config) {
  const commands = {
    ...agentCommands(ctx),
    ...fixtureCommands(ctx, JSON.parse(readFileSync(config.fixtures, 'utf8'))),
    ...loaderCommands(ctx),
    ...policyCommands(ctx),
    evaluate: ({ body, args }) => new AsyncFunction('ctx', 'args', body)(ctx, args),
  }
  // Not awaited: the loader is waiting for this row too.
  ctx
    .get('loader')
    .await()
    .then(() => serve(config.port, commands, ctx.get('appExit')))
}

function serve(port, commands, exit) {
  const socket = connect({ host: '127.0.0.1', port, noDelay: true }).setEncoding('utf8')
  const answer = async ({ id, method, params }) => {
    try {
      // net/rpc takes a null result for an error.
      return JSON.stringify({ id, result: (await commands[method](params[0])) ?? {} })
    } catch (error) {
      return JSON.stringify({ id, error: String(error?.stack ?? error) })
    }
  }
  let partial = ''
  socket.on('data', (chunk) => {
    const lines = chunk.split('\n')
    lines[0] = partial + lines[0]
    partial = lines.pop()
    for (const line of lines) answer(JSON.parse(line)).then((reply) => socket.write(`${reply}\n`))
  })
  // A lost connection is the order to exit, so no host outlives its test.
  socket.on('error', () => {})
  socket.on('close', () => exit(0))
}
