// What the user has typed, and the calls that turn it into a view. The sidecar decides everything in that view.

/** @import { Fault, History, Kit, State, Store, View } from './types.js' */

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
      workspaceSteps: 0,
      open: {},
      busy: false,
      refusals: [],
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
      const { changes, revision, preset, workspace, filter, barSteps, groupSteps, workspaceSteps, open } = state
      const shown = { preset, workspace, filter, barSteps, groupSteps, workspaceSteps, open }
      const params = { changes, revision, ...shown, pageLocale: pageLocale(), ...extra }
      const result = await ctx.connection.rpc.call('/api', `tool-search/${action}`, params)
      if (!result.ok) throw new Error(result.error.message)
      return result.value
    }

    const messageOf = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : String(error))

    /** Each call builds on the answer to the one before. */
    let queue = Promise.resolve()
    let refreshWaiting = false

    /** @param {() => Promise<void>} task */
    function inTurn(task) {
      queue = queue.then(task).catch((error) => update({ failure: messageOf(error) }))
      return queue
    }

    /** @param {{ pin?: object, changes?: object }} [extra] */
    async function readView(extra) {
      const sent = state.changes
      /** @type {View} */
      const view = await call('view', extra)
      // A part that keeps its identity isn't drawn again.
      for (const part of /** @type {const} */ (['faults', 'fields', 'summary'])) {
        const before = state.view?.[part]
        if (JSON.stringify(before) === JSON.stringify(view[part])) Object.assign(view, { [part]: before })
      }
      const voided = view.revision !== state.revision
      // What was typed in the meantime belongs to the settings that the user saw, and its own call follows.
      if (voided && state.changes !== sent) return
      const changes = voided ? {} : extra?.pin ? { ...state.changes, ...view.changes } : state.changes
      update({ view, revision: view.revision, language: view.language, changes, failure: undefined })
    }

    /** The rest of the page doesn't wait for the disk. */
    async function readHistory() {
      try {
        /** @type {History} */
        const history = await call('history')
        update({ history })
        const { workspace } = state
        if (workspace && !history.workspaces.some(({ key }) => key === workspace)) store.show({ workspace: undefined })
      } catch (error) {
        update({ failure: messageOf(error) })
      }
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
      const { faults } = await call('save', { warned: state.view?.warnings }).catch((error) => ({
        faults: [{ key: '', text: messageOf(error) }],
      }))
      // A save can go through and lose its reply, so it is the next view that says how it ended.
      update({ outcome: faults.length > 0 ? 'unknown' : 'saved', refusals: [] })
      await readView(faults.length > 0 ? {} : { changes: {} })
      if (state.view?.unsaved && faults.length > 0) {
        return update({ outcome: 'refused', refusals: faults.map((fault) => fault.text) })
      }
      update({ outcome: 'saved' })
      void readHistory()
    }

    const unsettled = { outcome: undefined, refusals: [] }

    /** @type {Store} */
    const store = {
      // If the sidecar is down, the host's own language will do.
      readLanguage: () => call('language').then(update, () => {}),
      async load() {
        update(unsettled)
        await whileBusy(readView)
        await readHistory()
      },
      edit(key, text) {
        update({ changes: { ...state.changes, [key]: text }, ...unsettled })
        // This one switch changes what the ticks mean.
        if (key === 'respectAlwaysVisible') store.pin({ exact: true, on: text === 'true' })
        else refresh()
      },
      pin(pin) {
        update(unsettled)
        void inTurn(() => readView({ pin }))
      },
      showMoreWorkspaces() {
        update({ workspaceSteps: 2 * state.workspaceSteps + 1 })
        void readHistory()
      },
      forget: (workspace, tool) =>
        inTurn(async () => {
          await call('forget', { workspace, tool })
          await readView()
          await readHistory()
        }),
      noteCommand(sessionId, name, { text }) {
        if (name === 'tools') update({ report: { sessionId, text } })
      },
      closeReport: () => update({ report: undefined }),
      show(part) {
        update(part)
        refresh()
      },
      save: () => whileBusy(write),
      discard: () =>
        whileBusy(() => {
          update({ changes: {}, ...unsettled })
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
