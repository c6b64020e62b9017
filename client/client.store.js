// What the user has typed, and the calls that turn it into a view. The sidecar decides everything in that view.

/** @import { Fault, Kit, State, Store, View } from './types.js' */

window.__ModuleLoader__.load({
  id: 'dsh-tool-search',
  chunk: 'client.store.js',
  factory: () => (/** @type {Kit} */ kit) => {
    const { ctx, React, words } = kit
    const pageLocale = () => ctx.locale.getSnapshot().active

    /** @type {State} */
    let state = {
      language: pageLocale().startsWith('zh') ? 'zh' : 'en',
      changes: {},
      revision: '',
      filter: '',
      barSteps: 0,
      groupSteps: 0,
      open: {},
      busy: false,
    }
    /** @type {Set<() => void>} */
    const listeners = new Set()

    /** @param {Partial<State>} change */
    function update(change) {
      const { language } = state
      state = { ...state, ...change }
      for (const listener of listeners) listener()
      // The host reads the section's label again only when its dictionaries change.
      if (state.language !== language) ctx.locale.register('tool-search', { en: {} })()
    }

    /** @param {() => void} listener */
    function subscribe(listener) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    }

    /**
     * @param {string} action
     * @param {object} [extra]
     */
    async function call(action, extra) {
      const { changes, revision, filter, barSteps, groupSteps, open } = state
      const params = { changes, revision, filter, barSteps, groupSteps, open, pageLocale: pageLocale(), ...extra }
      const result = await ctx.connection.rpc.call('/api', `tool-search/${action}`, params)
      if (!result.ok) throw new Error(result.error.message)
      return result.value
    }

    const messageOf = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : String(error))
    const untouched = () => Object.keys(state.changes).length === 0

    /** Each call builds on the answer to the one before. */
    let queue = Promise.resolve()
    let refreshWaiting = false

    /** @param {() => Promise<void>} task */
    function inTurn(task) {
      queue = queue.then(task).catch((error) => update({ failure: messageOf(error) }))
      return queue
    }

    /** @param {object} [pin] */
    async function readView(pin) {
      const began = untouched()
      /** @type {View} */
      const view = await call('view', { pin })
      // A part that keeps its identity isn't drawn again.
      for (const part of /** @type {const} */ (['faults', 'fields', 'summary'])) {
        const before = state.view?.[part]
        if (JSON.stringify(before) === JSON.stringify(view[part])) Object.assign(view, { [part]: before })
      }
      // Changes stay tied to the settings that the user saw, so that a stale tab's save is refused.
      const revision = began && untouched() ? view.revision : state.revision
      update({
        view,
        revision,
        language: view.language,
        changes: { ...state.changes, ...view.changes },
        failure: undefined,
      })
    }

    /** Keys typed while a call is out share the next one. */
    function refresh() {
      if (refreshWaiting) return
      refreshWaiting = true
      void inTurn(() => {
        refreshWaiting = false
        return readView()
      })
    }

    /** @param {() => Promise<void>} task */
    async function whileBusy(task) {
      update({ busy: true })
      await inTurn(task)
      update({ busy: false })
    }

    async function write() {
      /** @type {{ faults: Fault[] }} */
      const { faults } = await call('save').catch((error) => ({ faults: [{ key: '', text: messageOf(error) }] }))
      const refusals = faults.map((fault) => fault.text)
      if (refusals.length > 0) return update({ refusals })
      // Until the new view comes, the controls show what was saved, and not what was there before.
      const { view, changes } = state
      const fields = view?.fields.map((field) => ({ ...field, text: changes[field.key] ?? field.text })) ?? []
      update({ refusals, changes: {}, view: view && { ...view, fields, unsaved: false } })
      await readView()
    }

    /** @type {Store} */
    const store = {
      // If the sidecar is down, the host's own language will do.
      readLanguage: () => call('language').then(update, () => {}),
      load() {
        update({ refusals: undefined })
        return whileBusy(readView)
      },
      edit(key, text) {
        update({ changes: { ...state.changes, [key]: text }, refusals: undefined })
        refresh()
      },
      pin(pin) {
        update({ refusals: undefined })
        void inTurn(() => readView(pin))
      },
      show(part) {
        update(part)
        refresh()
      },
      save: () => whileBusy(write),
      discard: () =>
        whileBusy(() => {
          update({ changes: {}, refusals: undefined })
          return readView()
        }),
      tryQuery: (query) => queue.then(() => call('try', { query })).catch((error) => ({ text: messageOf(error) })),
    }

    /** @type {Kit['t']} */
    const t = (word, values = {}) =>
      (words[word]?.[state.language] ?? word).replace(/\{(\w+)\}/g, (_, name) =>
        values[name].toLocaleString(state.language),
      )

    /** @type {Kit['useStore']} */
    const useStore = (select) => React.useSyncExternalStore(subscribe, () => select(state))

    return { store, t, useStore }
  },
})
