// The top of the settings page: a new session's counts, its tokens saved, and a bar for each server.

/** @import { Bar, Kit, View } from './types.js' */

window.__ModuleLoader__.load({
  id: 'dsh-tool-search',
  chunk: 'client.summary.js',
  factory: () => (/** @type {Kit} */ kit) => {
    const { h, t, words, React, store, useStore } = kit
    const tokensOf = (/** @type {Bar} */ bar) => bar.visibleTokens + bar.hiddenTokens

    /** @type {Kit['Figure']} */
    const Figure = ({ name, count }) =>
      h('div', { 'data-figure': name }, h('dt', null, t(name)), h('dd', null, t('number', { count })))

    /** @param {{ bar: Bar, longest: number }} props */
    function Share({ bar, longest }) {
      const part = (/** @type {string} */ className, /** @type {number} */ tokens) =>
        tokens > 0 && h('span', { className, style: { width: `${(100 * tokens) / longest}%` } })
      const description = t('bars.share', { visible: bar.visibleTokens, hidden: bar.hiddenTokens })
      return h(
        'li',
        null,
        h('span', { className: 'dts-clipped', title: bar.title }, bar.title),
        h(
          'span',
          { className: 'dts-bar', role: 'img', 'aria-label': description, title: description },
          part('dts-sent', bar.visibleTokens),
          part('dts-kept', bar.hiddenTokens),
        ),
        h('span', { className: 'dts-hint' }, t('number', { count: tokensOf(bar) })),
      )
    }

    /** @param {{ summary: View['summary'] }} props */
    function Summary({ summary }) {
      useStore((state) => state.language)
      const { bars, moreBars } = summary
      const barSteps = useStore((state) => state.barSteps)
      const showMore = () => store.show({ barSteps: 2 * barSteps + 1 })
      const longest = Math.max(...bars.map(tokensOf))
      return h(
        'div',
        { className: 'dts-summary dts-box' },
        h(
          'dl',
          null,
          h(Figure, { name: 'registered', count: summary.registered }),
          h(Figure, { name: 'visible', count: summary.visible }),
          h(Figure, { name: 'hidden', count: summary.hidden }),
          h(Figure, {
            name: summary.tokensSaved < 0 ? 'tokensAdded' : 'tokensSaved',
            count: Math.abs(summary.tokensSaved),
          }),
        ),
        summary.aside &&
          h('p', { className: summary.faulty ? 'dts-error' : 'dts-aside', role: 'status' }, summary.aside),
        h(
          'ul',
          null,
          bars.map((bar, key) => h(Share, { key, bar, longest })),
          moreBars > 0 &&
            h(
              'li',
              { className: 'dts-more-bars' },
              h('button', { type: 'button', className: 'dts-link', onClick: showMore }, t('more', { count: moreBars })),
            ),
        ),
        h(
          'p',
          { className: 'dts-legend dts-hint' },
          h('span', null, h('i', { className: 'dts-sent' }), t('visible')),
          h('span', null, h('i', { className: 'dts-kept' }), t('hidden')),
          h('span', null, t('bars.method')),
        ),
      )
    }

    const StableSummary = React.memo(Summary)

    /** @param {{ name: 'preset' | 'workspace', value?: string, options: string[][] }} props */
    const Chooser = ({ name, value = '', options }) =>
      options.length > 1 &&
      h(
        'select',
        {
          name,
          value,
          'aria-label': t(`preview.${name}`),
          onChange: (/** @type {{ target: HTMLSelectElement }} */ event) => store.show({ [name]: event.target.value }),
        },
        options.map(([id, label]) => h('option', { key: id, value: id }, label)),
      )

    /** @type {Kit['Preview']} */
    function Preview({ view: { summary, presets, preset } }) {
      const chosen = useStore((state) => state.preset)
      const workspace = useStore((state) => state.workspace)
      const workspaces = useStore((state) => state.history?.workspaces) ?? []
      // DSH's own presets have no name but in its page.
      const nameOf = (/** @type {string} */ id) => (words[`preset.${id}`] ? t(`preset.${id}`) : id)
      return h(
        'section',
        null,
        h(
          'div',
          { className: 'dts-head' },
          h('h3', null, t('preview')),
          h(Chooser, {
            name: 'preset',
            value: presets.some(({ id }) => id === chosen) ? chosen : preset,
            options: presets.map(({ id, name }) => [id, name ?? nameOf(id)]),
          }),
          h(Chooser, {
            name: 'workspace',
            value: workspace,
            options: [['', t('preview.newWorkspace')], ...workspaces.map(({ key, label }) => [key, label])],
          }),
        ),
        h(StableSummary, { summary }),
      )
    }

    return { Figure, Preview }
  },
})
