// The registered tools, by server, with a tick for "always visible".

/** @import { Group, Kit, List, Row } from './types.js' */

window.__ModuleLoader__.load({
  id: 'dsh-tool-search',
  chunk: 'client.tools.js',
  factory: () => (/** @type {Kit} */ kit) => {
    const { h, t, ui, store, useStore } = kit

    /** @param {{ label: string, checked: boolean, mixed?: boolean, disabled: boolean, target: { name?: string, group?: string } }} props */
    const Tick = ({ label, checked, mixed = false, disabled, target }) =>
      h('input', {
        type: 'checkbox',
        'aria-label': label,
        checked,
        disabled,
        ref: (/** @type {HTMLInputElement | null} */ input) =>
          void (input && Object.assign(input, { indeterminate: mixed })),
        onChange: () => store.pin({ ...target, on: !checked }),
      })

    /** @type {Kit['More']} */
    const More = ({ count, onClick }) =>
      count > 0 && h('button', { type: 'button', className: 'dts-link dts-more', onClick }, t('more', { count }))

    /** @param {{ row: Row, pinning: boolean }} props */
    const Tool = ({ row: { name, label, summary, ticked, locked, note }, pinning }) =>
      h(
        'label',
        { className: 'dts-tool', 'data-name': name },
        h(Tick, { label: t('tools.pin', { name }), checked: ticked, disabled: locked || !pinning, target: { name } }),
        h(
          'span',
          { className: 'dts-named' },
          h('code', { title: name }, label),
          h('span', { className: 'dts-hint dts-clipped', title: summary }, summary),
        ),
        note && h(ui.Tag, { tone: 'neutral' }, note),
      )

    /** @param {{ group: Group, pinning: boolean }} props */
    function Server({ group: { id, title, tools, ticked, locked, steps, rows, moreRows }, pinning }) {
      const open = useStore((state) => state.open)
      const show = (/** @type {number} */ count) => store.show({ open: { ...open, [id]: count } })
      return h(
        'div',
        { className: 'dts-group', 'data-group': id },
        h(
          'div',
          { className: 'dts-group-head' },
          h(Tick, {
            label: t('tools.pinGroup', { name: title }),
            checked: ticked === tools,
            mixed: ticked > 0 && ticked < tools,
            disabled: locked || !pinning,
            target: { group: id },
          }),
          h(
            'button',
            { type: 'button', 'aria-expanded': steps > 0, onClick: () => show(steps > 0 ? 0 : 1) },
            h('span', { className: 'dts-clipped' }, title),
            h('span', { className: 'dts-hint' }, t('tools.tickedOf', { ticked, tools })),
            h(steps > 0 ? ui.IconChevronDownOutlineRegular : ui.IconChevronRightOutlineRegular, { size: 14 }),
          ),
        ),
        rows.map((row) => h(Tool, { key: row.name, row, pinning })),
        steps > 0 && h(More, { count: moreRows, onClick: () => show(steps * 2) }),
      )
    }

    /** @param {{ list: List }} props */
    function Unknown({ list: { unknown, unknownRetained } }) {
      const line = (/** @type {string} */ name, /** @type {boolean} */ removable) =>
        h(
          'div',
          { key: `${removable} ${name}`, className: 'dts-unknown' },
          h('code', null, name),
          h(ui.Tag, { tone: 'warning' }, t('tools.unknown')),
          removable
            ? h(
                'button',
                {
                  type: 'button',
                  className: 'dts-link',
                  'aria-label': `${t('tools.remove')} ${name}`,
                  onClick: () => store.pin({ name }),
                },
                t('tools.remove'),
              )
            : h('span', { className: 'dts-hint' }, t('frameworkRetained')),
        )
      return [...unknown.map((name) => line(name, true)), ...unknownRetained.map((name) => line(name, false))]
    }

    function Filter() {
      return h(ui.Input, {
        type: 'search',
        name: 'filter',
        className: 'dts-grow',
        icon: h(ui.IconSearchOutlineRegular, { size: 14 }),
        placeholder: t('tools.filter'),
        'aria-label': t('tools.filter'),
        autoComplete: 'off',
        value: useStore((state) => state.filter),
        onChange: (/** @type {{ target: HTMLInputElement }} */ event) =>
          store.show({ filter: event.target.value, open: {}, groupSteps: 0 }),
      })
    }

    /** @type {Kit['ToolList']} */
    function ToolList({ list }) {
      const groupSteps = useStore((state) => state.groupSteps)
      return h(
        'section',
        { className: 'dts-tools' },
        h('h3', null, t('tools')),
        h('p', { className: 'dts-hint' }, list.pinning ? t('tools.hint') : t('tools.pinningOff')),
        h(
          'div',
          { className: 'dts-line' },
          h(Filter),
          h(
            ui.Button,
            { variant: 'outline', size: 'sm', name: 'restore', onClick: () => store.pin({ restore: true }) },
            t('tools.restore'),
          ),
        ),
        h(Unknown, { list }),
        h(
          'div',
          { className: 'dts-groups' },
          list.groups.map((group) => h(Server, { key: group.id, group, pinning: list.pinning })),
          h(More, { count: list.moreGroups, onClick: () => store.show({ groupSteps: 2 * groupSteps + 1 }) }),
        ),
        h('p', { className: 'dts-hint dts-matches', role: 'status' }, t('tools.matches', { count: list.matches })),
      )
    }

    return { More, ToolList }
  },
})
