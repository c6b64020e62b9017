// The tools or categories of an entry tool's result, in a card and under the settings page's query box.

/** @import { Kit } from './types.js' */

window.__ModuleLoader__.load({
  id: 'dsh-tool-search',
  chunk: 'client.findings.js',
  factory: () => (/** @type {Kit} */ kit) => {
    const { h, t, ui } = kit
    /** @type {Record<string, string>} */
    const TONES = { loaded: 'success', already_loaded: 'info', candidate: 'outline' }

    /** @type {Kit['Findings']} */
    const Findings = ({ card: { tools, categories = [], unmatched = [], obstacles = [], more, hidden, view } }) =>
      h(
        'div',
        { className: 'dts-findings' },
        obstacles.map((obstacle, key) => h('p', { key, className: 'dts-obstacle' }, obstacle)),
        h(
          'ul',
          null,
          tools.map(({ name, status, summary, baseline }) =>
            h(
              'li',
              { key: name },
              h(
                'div',
                { className: 'dts-named' },
                h('code', null, name),
                summary && h('span', { className: 'dts-hint' }, summary),
              ),
              h(
                ui.Tag,
                { tone: TONES[status] },
                t(view === 'available' ? 'status.hidden' : baseline ? 'status.baseline' : `status.${status}`),
              ),
            ),
          ),
          categories.map((category) =>
            h(
              'li',
              { key: category.id },
              h(
                'div',
                { className: 'dts-named' },
                h('code', null, category.id),
                category.title && h('span', { className: 'dts-hint' }, category.title),
              ),
              h('span', { className: 'dts-hint' }, t('card.hiddenIn', { count: category.hidden })),
            ),
          ),
        ),
        h(
          'p',
          { className: 'dts-hint' },
          [
            tools.length + categories.length === 0 && t('card.nothing'),
            more && t('card.more', { count: more }),
            unmatched.length > 0 && t('card.unmatched', { words: unmatched.join(', ') }),
            t('card.stillHidden', { count: hidden }),
          ]
            .filter(Boolean)
            .join(' · '),
        ),
      )

    return { Findings }
  },
})
