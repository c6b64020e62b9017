// The box that tries a query through the real tool_search.

/** @import { Kit, Trial } from './types.js' */

window.__ModuleLoader__.load({
  id: 'dsh-tool-search',
  chunk: 'client.trial.js',
  factory: () => (/** @type {Kit} */ kit) => {
    const { h, t, ui, React, store, useStore, Findings } = kit

    /** @param {{ trial: Trial }} props */
    const Answer = ({ trial: { card, text } }) =>
      h(
        'div',
        { className: 'dts-panel' },
        card
          ? [
              h(Findings, { key: 'card', card }),
              h(
                'details',
                { key: 'text' },
                h('summary', { className: 'dts-hint' }, t('trial.text')),
                h('pre', null, text),
              ),
            ]
          : h('p', { className: 'dts-error' }, text),
      )

    /** @type {Kit['Trial']} */
    function Trial() {
      const [query, setQuery] = React.useState('')
      const [trial, setTrial] = React.useState(/** @type {Trial | undefined} */ (undefined))
      const [asked, setAsked] = React.useState(/** @type {{ query: string } | undefined} */ (undefined))
      const changes = useStore((state) => state.changes)
      const session = useStore(({ revision, preset, workspace }) => [revision, preset, workspace].join())
      const summary = useStore((state) => state.view?.summary)
      // The query is asked again whenever its answer may have changed.
      React.useEffect(() => {
        let latest = true
        if (asked) void store.tryQuery(asked.query).then((answer) => latest && setTrial(answer))
        return () => {
          latest = false
        }
      }, [asked, changes, session, summary])
      const onSubmit = (/** @type {Event} */ event) => {
        event.preventDefault()
        setAsked({ query })
      }
      return h(
        'section',
        { className: 'dts-trial' },
        h('h3', null, t('trial')),
        h('p', { className: 'dts-hint' }, t('trial.hint')),
        h(
          'form',
          { className: 'dts-line', onSubmit },
          h(ui.Input, {
            name: 'query',
            className: 'dts-grow',
            placeholder: t('trial.example'),
            'aria-label': t('trial'),
            autoComplete: 'off',
            value: query,
            onChange: (/** @type {{ target: HTMLInputElement }} */ event) => setQuery(event.target.value),
          }),
          h(
            ui.Button,
            { type: 'submit', variant: 'outline', size: 'sm', disabled: query.trim() === '' },
            t('trial.search'),
          ),
        ),
        h('div', { 'aria-live': 'polite' }, trial && h(Answer, { trial })),
      )
    }

    return { Trial }
  },
})
