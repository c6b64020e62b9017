import assert from 'node:assert/strict'
import { test } from 'node:test'
import { missingMethods } from '../../bridge/hosts/choose.js'
import { declarations } from '../../bridge/hosts/correcting.js'

const tool = (name, description) => ({ name, description })

test('declarations keep their order and their frozen wording, and new ones follow', () => {
  const sent = ['frozen', 'dropped', 'thawed', 'withheld'].map((name) => tool(name, 'old'))
  const agent = {
    mask: { hides: (name) => name === 'hidden', withholds: (name) => name === 'withheld' },
    session: { requestHeader: () => ({ tools: sent }) },
  }
  const collected = ['added', 'hidden', 'thawed', 'frozen'].map((name) => tool(name, 'new'))
  const order = sent.map(({ name }) => ({ name, frozen: name !== 'thawed' }))
  assert.deepEqual(declarations(agent, collected, order), [
    tool('frozen', 'old'),
    tool('dropped', 'old'),
    tool('thawed', 'new'),
    tool('added', 'new'),
  ])
})

test('names what a host lacks, and takes either of two methods', () => {
  const having = (...methods) => Object.fromEntries(methods.map((method) => [method, Function]))
  const ctx = {
    agents: having('list'),
    sessionQuery: having('readSession'),
    systemPrompt: having('assemble'),
    tools: having('execute', 'get', 'definitions', 'register'),
  }
  assert.deepEqual(missingMethods(ctx), ['tools.restrict'])
})
