import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Catalogs, toWire } from '../../bridge/sidecar/catalogs.js'

const tool = (name, description = name) => ({ name, description, parameters: { type: 'object' } })

function sidecar() {
  const messages = []
  const record = (method, params) => messages.push({ method, ...params })
  const constants = { maxTools: 3, maxDefinitionBytes: 100 }
  return { messages, constants, connection: { request: record, notify: record } }
}

test('agents with equal tools share a catalog, which is sent once', async () => {
  const [catalogs, running] = [new Catalogs(), sidecar()]
  const [first, second] = [catalogs.acquire([tool('a')]), catalogs.acquire([tool('a')])]
  assert.equal(first, second)
  await catalogs.send(running, first)
  await catalogs.send(running, second)
  assert.equal(running.messages.length, 1)
})

test('sends only what changed, drops the unused, and starts over with a new sidecar', async () => {
  const [catalogs, running, restarted] = [new Catalogs(), sidecar(), sidecar()]
  const before = catalogs.acquire([tool('kept'), tool('reworded'), tool('gone')])
  await catalogs.send(running, before)
  catalogs.release(before)
  const after = catalogs.acquire([tool('kept'), tool('reworded', 'new words'), tool('added')])
  await catalogs.send(running, after)
  const [, { base, remove, put }, dropped] = running.messages
  assert.deepEqual([base, remove, put.map(({ name }) => name)], [before.id, ['gone'], ['reworded', 'added']])
  assert.deepEqual(dropped, { method: 'catalog/drop', id: before.id })

  await catalogs.send(restarted, after)
  assert.deepEqual([restarted.messages[0].base, restarted.messages[0].put.length], [undefined, 3])
})

test('sends only the size of a catalog that is past the limit', async () => {
  const [catalogs, running] = [new Catalogs(), sidecar()]
  await catalogs.send(running, catalogs.acquire(['a', 'b', 'c', 'd'].map((name) => tool(name))))
  assert.deepEqual([running.messages[0].size, running.messages[0].put], [4, []])
})

test('a cyclic or oversized schema is sent as none', () => {
  const cyclic = {}
  cyclic.self = cyclic
  assert.equal(toWire({ name: 'a', parameters: cyclic }, 100).parameters, '')
  assert.equal(toWire({ name: 'a', parameters: { title: 'x'.repeat(100) } }, 100).parameters, '')
})
