// Commands for a policy that notes each tool name that it is asked about, at each stage of a call.
export function policyCommands(ctx) {
  let listeners = []
  let log = {}

  function setPolicy({ policy: { ask = [], reject = [], deny = [], guard = [], block = [] } }) {
    for (const stop of listeners) stop()
    log = { preExecute: [], approval: [], guard: [], postExecute: [] }
    listeners = [
      ctx.on('tools/pre-execute', ({ name }, next) => {
        log.preExecute.push(name)
        if (deny.includes(name)) return { kind: 'deny', reason: `the policy denied ${name}` }
        return ask.includes(name) || reject.includes(name) ? { kind: 'ask' } : next()
      }),
      ctx.on(
        'approval/request',
        ({ toolName }) => {
          log.approval.push(toolName)
          return reject.includes(toolName) ? 'rejected' : 'allowed-once'
        },
        { prepend: true },
      ),
      ctx.tools.guard(({ name }) => {
        log.guard.push(name)
        return guard.includes(name) ? `the guard denied ${name}` : undefined
      }),
      ctx.on('tools/post-execute', ({ name }, _result, next) => {
        log.postExecute.push(name)
        if (!block.includes(name)) return next()
        return { kind: 'block', feedback: [{ type: 'text', text: `the policy blocked ${name}` }] }
      }),
    ]
  }

  return { setPolicy, policyLog: () => log }
}
