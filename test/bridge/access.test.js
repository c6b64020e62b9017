import assert from 'node:assert/strict'
import { test } from 'node:test'
import { AccessInForce } from '../../bridge/agent/access.js'
import { Catalogs } from '../../bridge/sidecar/catalogs.js'

const tool = (name) => ({ name, description: name, parameters: {} })
const plan = (visible, inline = []) => ({ visible, inline, entries: [tool('tool_search')] })

/** An agent whose host has these tools, and which records what is denied and registered. */
function agentWith(names) {
  const host = { names, denied: [], entries: new Set(), generation: 0, refusesMask: false }
  const tools = {
    restrict({ deny }) {
      if (host.refusesMask) throw new Error('no restrictions here')
      host.denied = deny
      return () => {
        host.denied = []
      }
    },
    register({ name }) {
      host.entries.add(name)
      return () => host.entries.delete(name)
    },
  }
  const registry = {
    get generation() {
      return host.generation
    },
    change: (action) => action(),
    read: () => ({
      tools: host.names.filter((name) => !host.denied.includes(name)).map(tool),
      scope: { own: ['own'], withheld: ['withheld'] },
    }),
  }
  return {
    host,
    access: new AccessInForce({ ctx: { tools } }, { registry, catalogs: new Catalogs() }, (entry) => entry),
  }
}

test("masks all but the visible tools and the agent's own", () => {
  const { host, access } = agentWith(['read', 'own', 'mail', 'post'])
  access.set(plan(['read'], ['post']))
  assert.deepEqual(host.denied, ['mail', 'post', 'withheld'])
  assert.deepEqual(['read', 'post', 'tool_search', 'mail', 'gone'].filter(access.allows, access), [
    'read',
    'post',
    'tool_search',
  ])
})

test('masks a tool that arrives later, and still reads the masked ones', () => {
  const { host, access } = agentWith(['read', 'mail'])
  access.set(plan(['read']))
  host.names.push('late')
  host.generation++
  access.maskNewTools()
  assert.deepEqual(host.denied, ['mail', 'late', 'withheld'])
  assert.deepEqual([...access.read().catalog.tools.keys()], ['read', 'mail', 'late'])
})

test('counts a change only when the tools change', () => {
  const { access } = agentWith(['read', 'mail'])
  access.set(plan(['read']))
  const { version } = access
  access.set(plan(['read']))
  access.mask.peek(['mail'], () => assert.equal(access.mask.hides('mail'), false))
  assert.equal(access.version, version)
  access.set(plan(['read', 'mail']))
  assert.ok(access.version > version)
})

test('opens a tool until the next plan, without allowing it', () => {
  const { host, access } = agentWith(['read', 'mail'])
  access.set(plan(['read']))
  access.open(['mail'])
  assert.deepEqual([host.denied, access.allows('mail')], [['withheld'], false])
  access.set(plan(['read']))
  assert.deepEqual(host.denied, ['mail', 'withheld'])
})

test('gives everything back when a change fails half-way', () => {
  const { host, access } = agentWith(['read', 'mail'])
  host.refusesMask = true
  assert.throws(() => access.set(plan(['read'])), /all tools stay visible: no restrictions here/)
  assert.deepEqual([host.denied, host.entries.size, access.allows('mail')], [[], 0, true])
})
