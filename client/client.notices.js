// Two things that the host's conversation leaves out: a plugin's notes, and a command's answer before the first turn.

/** @import { Kit } from './types.js' */

window.__ModuleLoader__.load({
  id: 'dsh-tool-search',
  chunk: 'client.notices.js',
  factory: () => (/** @type {Kit} */ kit) => {
    const { h, t, ui, store, useStore } = kit
    const kind = 'tool-search-note'

    /**
     * Only a note that loads a tool is news to the user. A saved session may hold a damaged one.
     * @param {any} event
     */
    function loadsUnasked({ type, data }) {
      const { kind: sender, summary, record } = (type === 'user/message' && data.source) || {}
      const added = sender === 'tool-search' && typeof summary === 'string' && record?.added
      return Array.isArray(added) && added.some((load) => load?.cause)
    }

    const noteEvents = {
      kind,
      target: 'chat',
      match: (/** @type {any} */ event) => (loadsUnasked(event) ? { id: String(event.seq), role: 'start' } : null),
      start: (/** @type {unknown} */ _, /** @type {any} */ { event }) => ({
        seq: event.seq,
        summary: event.data.source.summary,
      }),
      update: (/** @type {any} */ { state }) => state,
      buildViewNode: (/** @type {any} */ { key, id, state, start }) => ({
        key,
        kind,
        id,
        target: 'chat',
        anchorSeq: state.seq,
        location: start.location,
        visibility: 'visible',
        data: state,
      }),
    }

    /** @type {Kit['Note']} */
    function Note({ node }) {
      useStore((state) => state.language)
      return h(
        'div',
        { className: 'dts-card dts-note' },
        h(ui.IconDownloadOutlineRegular, { size: 14 }),
        h('span', { className: 'dts-headline' }, t('note'), h('span', { className: 'dts-subject' }, node.data.summary)),
      )
    }

    /** @type {Kit['BlankReport']} */
    function BlankReport({ sessionId, session }) {
      const report = useStore((state) => state.report)
      return (
        session.blank &&
        report?.sessionId === sessionId &&
        h(
          'div',
          { className: 'dts-card dts-panel dts-report', role: 'status' },
          h('pre', { tabIndex: 0 }, report.text),
          h('button', { type: 'button', className: 'dts-link', onClick: store.closeReport }, t('report.close')),
        )
      )
    }

    return { Note, BlankReport, noteEvents }
  },
})
