// The bar at the foot of the settings page. It is always on screen, so whatever goes wrong is told here.

/** @import { Kit } from './types.js' */

window.__ModuleLoader__.load({
  id: 'dsh-tool-search',
  chunk: 'client.save.js',
  factory: () => (/** @type {Kit} */ kit) => {
    const { h, t, ui, React, store, useStore } = kit

    /** @type {Kit['SaveBar']} */
    function SaveBar() {
      const { view, failure, refusals, outcome: ended } = useStore((state) => state)
      const { unsaved = false, faults = [], warnings = [], unapplied = [] } = view ?? {}
      const outcome = ended ?? (unsaved ? 'unsaved' : 'clean')
      const reasons = outcome === 'refused' ? refusals : [unapplied, faults.map((fault) => fault.text), warnings].flat()
      const status = React.useRef(/** @type {HTMLElement | null} */ (null))

      /** @param {{ name: string, label?: string, variant?: string, disabled?: boolean, action: () => Promise<void> }} props */
      function button({ name, label = name, variant = 'outline', disabled, action }) {
        const onClick = () => {
          // The button is about to be disabled, which would send the focus back to the top of the host's page.
          status.current?.focus()
          void action()
        }
        return h(ui.Button, { variant, size: 'sm', name, disabled, onClick }, t(label))
      }

      return h(
        'div',
        { className: 'dts-save', 'data-outcome': outcome },
        h(
          'div',
          { role: 'status', tabIndex: -1, ref: status },
          outcome !== 'clean' && h('strong', null, t(`save.${outcome}`)),
          failure && h('p', { className: 'dts-error dts-failure' }, t('failure', { cause: failure })),
          reasons.map((reason) => h('p', { key: reason, className: 'dts-error' }, reason)),
          view && !failure && reasons.length === 0 && h('p', { className: 'dts-hint' }, t('save.when')),
        ),
        failure && button({ name: 'retry', action: store.load }),
        button({ name: 'discard', disabled: !unsaved, action: store.discard }),
        button({
          name: 'save',
          label: warnings.length > 0 ? 'save.anyway' : 'save',
          variant: 'primary',
          disabled: !unsaved,
          action: store.save,
        }),
      )
    }

    return { SaveBar }
  },
})
