// Settings → Tool Search.

/** @import { Kit, View } from './types.js' */

window.__ModuleLoader__.load({
  id: 'dsh-tool-search',
  chunk: 'client.settings.js',
  factory: () => (/** @type {Kit} */ kit) => {
    const { h, t, ui, React, store, useStore, Preview, History, Learned, Controls, ToolList, Trial, SaveBar } = kit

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
    function Sections({ view }) {
      const { fields, list } = view
      const switches = fields.filter((field) => field.control === 'switch')
      const budgets = fields.filter((field) => field.key.startsWith('budgets.'))
      const others = fields.filter((field) => !switches.includes(field) && !budgets.includes(field))
      return h(
        'div',
        { className: 'dts-sections' },
        h(Preview, { view }),
        h(History),
        h(Learned),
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
        view ? h(Sections, { view }) : !failure && h('p', { className: 'dts-hint' }, t('loading')),
        h(SaveBar),
      )
    }

    return { Settings }
  },
})
