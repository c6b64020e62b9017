// What the plugin has really saved in the last days, and which tools and servers were used.

/** @import { Day, History, Kit, Node } from './types.js' */

window.__ModuleLoader__.load({
  id: 'dsh-tool-search',
  chunk: 'client.history.js',
  factory: () => (/** @type {Kit} */ kit) => {
    const { h, t, React, useStore, Figure } = kit
    /** A day's column is at least this share of the chart's height, so that a small loss shows beside large savings. */
    const SHORTEST = 0.03

    /** @param {{ days: Day[] }} props */
    function Chart({ days }) {
      const savings = days.map((day) => day.saving)
      const top = Math.max(0, ...savings)
      const span = top - Math.min(0, ...savings) || 1
      const zero = savings.some(Boolean) ? top / span : 1
      const describe = (/** @type {Day} */ { date, saving }) =>
        t(saving < 0 ? 'history.lost' : 'history.saved', { date, count: Math.abs(saving) })
      const column = (/** @type {Day} */ day, /** @type {number} */ at) => {
        const height = Math.max(SHORTEST, Math.abs(day.saving) / span)
        const side = day.saving < 0 ? { className: 'dts-loss', y: zero } : { className: 'dts-gain', y: zero - height }
        const shape = { key: day.date, x: at + 0.15, width: 0.7, height, ...side }
        return day.saving !== 0 && h('rect', shape, h('title', null, describe(day)))
      }
      const label = [t('history.chart'), ...days.filter((day) => day.saving !== 0).map(describe)].join('; ')
      return h(
        'div',
        { className: 'dts-chart' },
        h(
          'svg',
          { viewBox: `0 0 ${days.length} 1`, preserveAspectRatio: 'none', role: 'img', 'aria-label': label },
          h('line', { x1: 0, x2: days.length, y1: zero, y2: zero }),
          days.map(column),
        ),
        h(
          'p',
          { className: 'dts-hint', 'aria-hidden': true },
          [days[0].date, t('history.chart'), days.at(-1)?.date].map((text) => h('span', { key: text }, text)),
        ),
      )
    }

    /** @param {{ history: History }} props */
    function Uses({ history: { mostUsed, unused, moreUnused, down, connecting } }) {
      const row = (/** @type {string} */ name, /** @type {Node} */ content) =>
        content && h('div', { 'data-use': name }, h('dt', null, t(`history.${name}`)), h('dd', null, content))
      const tools = mostUsed.map(({ name, count }) =>
        h('li', { key: name }, h('code', null, name), t('number', { count })),
      )
      const rest = moreUnused > 0 ? ` ${t('history.andMore', { count: moreUnused })}` : ''
      return h(
        'dl',
        { className: 'dts-uses' },
        row('mostUsed', tools.length > 0 && h('ul', null, tools)),
        row('unused', unused.join(', ') + rest),
        row('down', down.join(', ')),
        row('connecting', connecting.join(', ')),
      )
    }

    /** @param {{ history: History }} props */
    const Totals = ({ history: { saving, requests, detours, days, estimate } }) => [
      h(
        'dl',
        { key: 'figures' },
        h(Figure, { name: 'requests', count: requests }),
        h(Figure, { name: 'detours', count: detours }),
        h(Figure, { name: saving < 0 ? 'netLoss' : 'netSaving', count: Math.abs(saving) }),
      ),
      h(Chart, { key: 'chart', days }),
      h(
        'details',
        { key: 'estimate', className: 'dts-hint' },
        h('summary', null, t('history.estimate')),
        h('p', null, estimate),
      ),
    ]

    /** @type {Kit['History']} */
    function History() {
      useStore((state) => state.language)
      const history = useStore((state) => state.history)
      if (!history) return null
      return h(
        'section',
        { className: 'dts-history' },
        h('h3', null, t('history', { count: history.days.length })),
        h(
          'div',
          { className: 'dts-box' },
          history.requests > 0 ? h(Totals, { history }) : h('p', { className: 'dts-hint' }, t('history.none')),
          h(Uses, { history }),
        ),
      )
    }

    return { History: React.memo(History) }
  },
})
