// Settings → Tool Search.

/** @import { Kit, View } from './types.js' */

window.__ModuleLoader__.load({
  id: 'dsh-tool-search',
  chunk: 'client.settings.js',
  factory: () => (/** @type {Kit} */ kit) => {
    const { h, t, ui, React, store, useStore, Summary, Controls, ToolList, Trial } = kit

    const Entries = () =>
      h(
        'section',
        { className: 'dts-entries' },
        h('h3', null, t('entries')),
        h(
          'dl',
          null,
          ['tool_search', 'tool_list', 'tool_load'].map((name) =>
            h(
              'div',
              { key: name },
              h('dt', null, h('code', null, name)),
              h('dd', { className: 'dts-hint' }, t(`entries.${name}`)),
            ),
          ),
        ),
      )

    /** @param {{ view: View }} props */
    function Sections({ view: { summary, fields, list } }) {
      const switches = fields.filter((field) => field.control === 'switch')
      const budgets = fields.filter((field) => field.key.startsWith('budgets.'))
      const others = fields.filter((field) => !switches.includes(field) && !budgets.includes(field))
      return h(
        'div',
        { className: 'dts-sections' },
        h(Summary, { summary }),
        h(Entries),
        h('section', null, h('h3', null, t('switches')), h(Controls, { fields: switches })),
        h(ToolList, { list }),
        h(Trial),
        h(
          'details',
          { className: 'dts-advanced' },
          h('summary', null, h('h3', null, t('advanced')), h(ui.IconChevronRightOutlineRegular, { size: 14 })),
          h(Controls, { fields: others }),
          h('h3', null, t('budgets')),
          h('p', { className: 'dts-hint' }, t('budgets.hint')),
          h(Controls, { fields: budgets }),
        ),
      )
    }

    /** @param {{ view: View }} props */
    function SaveBar({ view: { unsaved, faults } }) {
      const refusals = useStore((state) => state.refusals)
      const refused = refusals !== undefined && refusals.length > 0
      const reasons = refused ? refusals : faults.map((fault) => fault.text)
      const outcome = refused ? 'refused' : unsaved ? 'unsaved' : refusals ? 'saved' : 'clean'
      return h(
        'div',
        { className: 'dts-save', 'data-outcome': outcome },
        h(
          'div',
          { role: 'status' },
          outcome !== 'clean' && h('strong', null, t(`save.${outcome}`)),
          reasons.map((reason) => h('p', { key: reason, className: 'dts-error' }, reason)),
          reasons.length === 0 && h('p', { className: 'dts-hint' }, t('save.when')),
        ),
        h(
          ui.Button,
          { variant: 'outline', size: 'sm', name: 'discard', disabled: !unsaved && !refused, onClick: store.discard },
          t('discard'),
        ),
        h(
          ui.Button,
          { variant: 'primary', size: 'sm', name: 'save', disabled: !unsaved, onClick: store.save },
          t('save'),
        ),
      )
    }

    /** @param {{ failure: string }} props */
    const Failure = ({ failure }) =>
      h(
        'div',
        { className: 'dts-line dts-failure', role: 'alert' },
        h('p', { className: 'dts-error dts-grow' }, t('failure', { cause: failure })),
        h(ui.Button, { variant: 'outline', size: 'sm', name: 'retry', onClick: store.load }, t('retry')),
      )

    /** @type {Kit['Settings']} */
    function Settings() {
      const view = useStore((state) => state.view)
      const busy = useStore((state) => state.busy)
      const failure = useStore((state) => state.failure)
      const lang = useStore((state) => state.language)
      React.useEffect(() => void store.load(), [])
      return h(
        'fieldset',
        { className: 'dts-page', lang, disabled: busy, 'aria-busy': busy, 'aria-label': t('title') },
        h('h2', null, t('title')),
        h('p', { className: 'dts-hint' }, t('intro')),
        failure && h(Failure, { failure }),
        view ? h(Sections, { view }) : !failure && h('p', { className: 'dts-hint' }, t('loading')),
        view && h(SaveBar, { view }),
      )
    }

    return { Settings }
  },
})
