/** @import { Agent, Context, Server } from '../types.js' */

const MCP_CLIENT = '@deepseek-ai/dsh-mcp-client'
const CANCELLED = AbortSignal.abort()
// The states of a row in the host's loader.
const [LOADING, ACTIVE] = [1, 2]

/**
 * Lists the MCP servers that are down or still connecting.
 * @param {Context} ctx
 * @param {Agent} [agent]
 * @returns {Promise<Server[]>}
 */
export async function serversInTrouble(ctx, agent) {
  const servers = []
  for (const { options, fiber, disabled } of ctx.get('loader')?.entries() ?? []) {
    const name = options.name === MCP_CLIENT && !disabled && options.config?.serverName
    if (typeof name !== 'string') continue
    if (fiber?.state !== ACTIVE) servers.push({ name, connecting: fiber?.state === LOADING })
    else if (await isDisconnected(ctx, name, agent)) servers.push({ name, connecting: false })
  }
  // Later web and desktop hosts manage more servers, which have no row.
  for (const { name, status } of (await ctx.get('mcpManager')?.list()) ?? []) {
    const connecting = ['connecting', 'reconnecting'].includes(status?.state)
    if (connecting || ['failed', 'closed'].includes(status?.state)) servers.push({ name, connecting })
  }
  return servers
}

/**
 * A row has no status, and keeps its tools while its server is away. But it turns down any request for resources then,
 * and a request that is cancelled already reaches no server that is there.
 * @param {Context} ctx
 * @param {string} name
 * @param {Agent} [agent]
 */
async function isDisconnected(ctx, name, agent) {
  try {
    await ctx.get('mcpResources')?.request(name, { method: 'resources/list' }, { agent, signal: CANCELLED })
    return false
  } catch (error) {
    return error instanceof Error && error.message.endsWith('server is disconnected')
  }
}
