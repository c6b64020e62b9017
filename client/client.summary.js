// The top of the settings page: counts, tokens saved, and a bar for each server.

/** @import { Bar, Kit } from './types.js' */

window.__ModuleLoader__.load({
  id: 'dsh-tool-search',
  chunk: 'client.summary.js',
  factory: () => (/** @type {Kit} */ kit) => {
    const { h, t, React, store, useStore } = kit
    const tokensOf = (/** @type {Bar} */ bar) => bar.visibleTokens + bar.hiddenTokens

    /** @param {{ name: string, count: number }} props */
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

    /** @type {Kit['Summary']} */
    function Summary({ summary }) {
      useStore((state) => state.language)
      const { bars, moreBars } = summary
      const barSteps = useStore((state) => state.barSteps)
      const showMore = () => store.show({ barSteps: 2 * barSteps + 1 })
      const longest = Math.max(...bars.map(tokensOf))
      return h(
        'section',
        { className: 'dts-summary' },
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
        summary.aside && h('p', { className: 'dts-error', role: 'alert' }, summary.aside),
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

    return { Summary: React.memo(Summary) }
  },
})
