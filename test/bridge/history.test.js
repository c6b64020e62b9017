import assert from 'node:assert/strict'
import { test } from 'node:test'
import { History } from '../../bridge/agent/history.js'

const text = (words) => [{ type: 'text', text: words }]
const message = (kind, words, record) => ({
  type: 'user/message',
  data: { source: { kind, record }, content: text(words) },
})
const call = (callId, name) => ({ type: 'tool/call', data: { callId, name } })
const result = (callId, meta) => ({
  type: 'tool/result',
  data: { meta, message: { source: { callId }, content: text('done') } },
})

/** Returns the facts as they are on the wire. */
function factsOf(...events) {
  const history = new History({ entryNames: ['tool_search', 'tool_call'], maxDefinitionBytes: 1000 })
  return JSON.parse(JSON.stringify(history.facts(events.map((event, seq) => ({ ...event, seq })))))
}

test("keeps the text of the newest prompt only, and no other plugin's message", () => {
  const events = [message('user', 'first'), message('other', 'aside'), message('user', 'second')]
  assert.deepEqual(factsOf(...events, message('tool-search', '注', { version: 1 })), [
    { kind: 'prompt', seq: 0 },
    { kind: 'prompt', seq: 2, text: 'second' },
    { kind: 'note', seq: 3, meta: { version: 1 }, bytes: 3 },
  ])
})

test("pairs parallel results with their calls, and passes on no other tool's meta", () => {
  const results = [result('2', { diff: 'private' }), result('1', { name: 'mail', inner: { diff: 'private' } })]
  assert.deepEqual(factsOf(call('1', 'tool_call'), call('2', 'edit'), ...results), [
    { kind: 'result', seq: 2, name: 'edit' },
    { kind: 'result', seq: 3, name: 'tool_call', meta: { name: 'mail' }, bytes: 4 },
  ])
})

test('a pruned result is not a second result', () => {
  const pruned = { ...result('1', { version: 1 }), surfaceOp: { op: 'replace' }, sourceEventSeqs: [7] }
  assert.deepEqual(factsOf(pruned), [{ kind: 'replaced', seq: 0, seqs: [7] }])
})

test('only the newest header with entries carries every definition', () => {
  const header = (...names) => ({
    type: 'request/header',
    data: { header: { config: { provider: 'p', model: 'm' }, tools: names.map((name) => ({ name })) } },
  })
  const defined = (...headers) => factsOf(...headers).map((fact) => fact.tools.map(({ name }) => name))
  const ours = header('read', 'tool_search')
  assert.deepEqual(defined(ours, ours), [['tool_search'], ['read', 'tool_search']])
  assert.deepEqual(defined(header('read')), [[]])
})
