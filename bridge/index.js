import z from '@deepseek-ai/schemastery'
import { Catalogs } from './catalogs.js'
import { errorInfo, withWholeFailures } from './entries.js'
import { hostLocale, missingMethods, RUN_CODE } from './host.js'
import { Link } from './link.js'
import { log, messageOf } from './log.js'
import { servePeople } from './people.js'
import { shapeRequest } from './prompt.js'
import { Registry } from './registry.js'
import { logUnapplied, Sidecar } from './sidecar.js'

/** @import { Shared } from './link.js' */
/** @import { Agent, Assembly, AssemblyContext, Context, Execution, Session, SessionEvent, ToolResult } from './types.js' */

export const name = 'tool-search'
export const inject = ['agents', 'sessionQuery', 'systemPrompt', 'tools']

// The sidecar holds the one schema. Volatile, so that a change of settings doesn't reload the plugin.
export const Config = z.any().default({}).volatile()

// After the host's own facts, which change more rarely.
const CONTEXT_ORDER = 1000

/**
 * @param {Context} ctx
 * @param {{ get: () => unknown }} config
 */
export async function apply(ctx, config) {
  const missing = missingMethods(ctx)
  if (missing.length > 0) {
    log(`all tools stay visible: this host lacks ${missing.join(', ')}; look for a newer dsh-tool-search`)
    return
  }
  const sidecar = new Sidecar({ config: config.get(), hostLocale: '' })
  /** @type {Map<Session, Link>} */
  const links = new Map()
  ctx.effect(() => () => {
    for (const link of links.values()) link.close()
    links.clear()
    return sidecar.stop()
  })
  await sidecar.start()

  const registry = new Registry(ctx, () => {
    for (const link of links.values()) void link.guarded(() => link.toolsChanged())
  })
  const shared = { ctx, sidecar, registry, catalogs: new Catalogs(), notify: logOnce() }
  followSettings(shared, config, links)
  followCalls(ctx, links)
  servePeople(shared, links)
  await followAgents(shared, links)
}

function logOnce() {
  let last = ''
  return (/** @type {string} */ line) => {
    if (line !== last) log(line)
    last = line
  }
}

/**
 * @param {Shared} shared
 * @param {{ get: () => unknown }} config
 * @param {Map<Session, Link>} links
 */
function followSettings({ ctx, sidecar }, config, links) {
  const configure = async (/** @type {object} */ change) => {
    await sidecar.configure(change).catch(logUnapplied)
    for (const link of links.values()) link.replan()
  }
  ctx.on('loader/volatile-update', () => configure({ config: config.get() }))
  // The host announces each of its settings when they are first read, and again when they change.
  const readLocale = async () => {
    const locale = hostLocale(ctx)
    if (locale !== sidecar.settings.hostLocale) await configure({ hostLocale: locale })
  }
  const tryLocale = () =>
    Promise.resolve()
      .then(readLocale)
      .catch((error) => log(`could not read the language: ${messageOf(error)}`))
  ctx.on('settings/document-updated', (/** @type {string} */ row) => row === 'locale' && void tryLocale())
  ctx.once('agent/created', tryLocale)
}

/**
 * @param {Shared} shared
 * @param {Map<Session, Link>} links
 */
async function followAgents(shared, links) {
  const { ctx } = shared
  const linkTo = (/** @type {Agent} */ agent) => {
    const link = links.get(agent.session) ?? new Link(agent, shared)
    links.set(agent.session, link)
    return link
  }
  const linkOf = (/** @type {{ agent?: Agent }} */ { agent }) => agent && links.get(agent.session)

  ctx.on('agent/created', (/** @type {{ agent: Agent }} */ { agent }) => linkTo(agent).planAhead())
  ctx.on('agent/disposed', (/** @type {{ agent: Agent }} */ { agent }) => {
    links.get(agent.session)?.close()
    links.delete(agent.session)
  })
  ctx.on('session/event', (/** @type {Session} */ session, /** @type {SessionEvent} */ event) => {
    const link = links.get(session)
    void link?.guarded(() => link.observe(event))
  })
  ctx.on(
    'system-prompt/assemble',
    (
      /** @type {Assembly} */ draft,
      /** @type {AssemblyContext} */ context,
      /** @type {() => Promise<Assembly>} */ next,
    ) => {
      const link = linkOf(context)
      return link ? shapeRequest(link, draft, context, next) : next()
    },
    { prepend: true },
  )
  for (const mayCompact of ['agent/pre-step', 'agent/request-error']) {
    const thenRefresh = async (/** @type {{ agent: Agent }} */ payload, /** @type {() => Promise<unknown>} */ next) => {
      const decision = await next()
      await linkOf(payload)?.refreshContext()
      return decision
    }
    ctx.on(mayCompact, thenRefresh, { prepend: true })
  }
  ctx.systemPrompt.context({
    name,
    order: CONTEXT_ORDER,
    required: true,
    interpolate: false,
    text: (/** @type {AssemblyContext} */ context) => linkOf(context)?.context ?? '',
  })
  await Promise.all(ctx.agents.list().map((/** @type {Agent} */ agent) => linkTo(agent).planAhead()))
}

/**
 * @param {Context} ctx
 * @param {Map<Session, Link>} links
 */
function followCalls(ctx, links) {
  const linkOf = (/** @type {Execution} */ { agent }) => agent && links.get(agent.session)

  // First in line, so that nobody is asked to approve a call that can't run.
  const gate = (/** @type {Execution} */ exec, /** @type {() => Promise<unknown>} */ next) => {
    const refusal = linkOf(exec)?.refusalFor(exec)
    return refusal ? { kind: 'deny', reason: refusal.text, info: errorInfo(refusal) } : next()
  }
  ctx.on('tools/pre-execute', gate, { prepend: true })
  ctx.on('tools/execute', withWholeFailures)

  ctx.on(
    'tools/post-execute',
    async (/** @type {Execution} */ exec, /** @type {ToolResult} */ result, /** @type {() => Promise<any>} */ next) => {
      const decision = await next()
      const attachments = exec.name === RUN_CODE ? (linkOf(exec)?.attachments.splice(0) ?? []) : []
      if (attachments.length === 0 || decision.kind !== 'accept' || 'value' in decision) return decision
      return {
        ...decision,
        content: [...(decision.content ?? result.content), { type: 'text', text: `\n${attachments.join('\n')}` }],
      }
    },
    // Outside the host's spill policy, which would cut the definitions along with a long output.
    { prepend: true },
  )
}
