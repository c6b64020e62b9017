// One labelled control for each setting. The sidecar makes the list from its schema.

/** @import { Field, Kit } from './types.js' */

window.__ModuleLoader__.load({
  id: 'dsh-tool-search',
  chunk: 'client.controls.js',
  factory: () => (/** @type {Kit} */ kit) => {
    const { h, t, ui, React, store, useStore } = kit

    /** @param {{ field: Field, text: string, attributes: object }} props */
    function Input({ field: { key, control, choices = [], placeholder, readOnly }, text, attributes }) {
      const typed = {
        ...attributes,
        value: text,
        onChange: (/** @type {{ target: HTMLInputElement }} */ event) => store.edit(key, event.target.value),
      }
      switch (control) {
        case 'switch':
          return h(ui.Switch, {
            checked: text === 'true',
            label: t(key),
            onChange: (/** @type {boolean} */ on) => store.edit(key, String(on)),
          })
        case 'choice':
          // A hand-edited file may hold a value that is no choice.
          return h(
            'select',
            typed,
            [...new Set([...choices, text])].map((value) =>
              h('option', { key: value, value }, choices.includes(value) ? t(`choice.${value}`) : value),
            ),
          )
        case 'number':
          return h(ui.Input, {
            ...typed,
            inputMode: 'numeric',
            className: 'dts-number',
            placeholder: placeholder ?? t('noLimit'),
          })
        default:
          return h('textarea', {
            ...typed,
            readOnly,
            placeholder: readOnly ? t('none') : placeholder,
            rows: readOnly ? 2 : 5,
            spellCheck: false,
          })
      }
    }

    /** @param {{ field: Field }} props */
    function Control({ field }) {
      useStore((state) => state.language)
      const { key, control } = field
      const text = useStore((state) => state.changes[key] ?? field.text)
      const faults = useStore((state) => state.view?.faults)?.filter((fault) => fault.key === key) ?? []
      const id = `dts-${key}`
      const attributes = { id, 'aria-describedby': `${id}-about`, 'aria-invalid': faults.length > 0 }
      const isBudget = key.includes('.')
      return h(
        'div',
        { className: 'dts-control', 'data-key': key, 'data-control': control },
        h(
          'div',
          null,
          h('label', { htmlFor: id }, t(key), h('code', null, key.split('.').at(-1))),
          h(
            'div',
            { id: `${id}-about` },
            !isBudget && h('p', { className: 'dts-hint' }, t(`${key}.hint`)),
            faults.map((fault) => h('p', { key: fault.text, className: 'dts-error' }, fault.text)),
          ),
        ),
        h(Input, { field, text, attributes }),
      )
    }

    const StableControl = React.memo(Control)

    /** @type {Kit['Controls']} */
    const Controls = ({ fields }) => fields.map((field) => h(StableControl, { key: field.key, field }))

    return { Controls }
  },
})
