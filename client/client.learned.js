// The tools that each workspace's sessions start with because they keep calling them.

/** @import { Kit, Workspace } from './types.js' */

window.__ModuleLoader__.load({
  id: 'dsh-tool-search',
  chunk: 'client.learned.js',
  factory: () => (/** @type {Kit} */ kit) => {
    const { h, t, ui, React, store, useStore, More } = kit

    /** @param {{ workspace: Workspace, forget: Kit['store']['forget'] }} props */
    function Folder({ workspace: { key, label, date, sessions, learned }, forget }) {
      const link = (/** @type {string} */ word, /** @type {string | undefined} */ tool) =>
        h(
          'button',
          {
            type: 'button',
            className: 'dts-link',
            'aria-label': `${t(word)}: ${tool ?? label}`,
            onClick: () => forget(key, tool),
          },
          t(word),
        )
      return h(
        'div',
        { className: 'dts-workspace' },
        h(
          'div',
          { className: 'dts-head' },
          h('span', { className: 'dts-clipped' }, label),
          h('span', { className: 'dts-hint' }, t('learned.lastUsed', { date })),
          link('learned.forgetHere', undefined),
        ),
        h(
          'ul',
          null,
          learned.map(({ name, count }) =>
            h(
              'li',
              { key: name, 'data-learned': name },
              h(
                'span',
                { className: 'dts-named' },
                h('code', null, name),
                h('span', { className: 'dts-hint' }, t('learned.why', { count, sessions })),
              ),
              link('learned.forget', name),
            ),
          ),
        ),
      )
    }

    /** @type {Kit['Learned']} */
    function Learned() {
      useStore((state) => state.language)
      const history = useStore((state) => state.history)
      const heading = React.useRef(/** @type {HTMLElement | null} */ (null))
      if (!history) return null
      const { learning, workspaces, moreWorkspaces, remembered } = history
      /** @type {Kit['store']['forget']} */
      const forget = (workspace, tool) => {
        // The button is about to go, and the focus would go with it.
        heading.current?.focus({ preventScroll: true })
        return store.forget(workspace, tool)
      }
      const forgetAll = { variant: 'outline', size: 'sm', name: 'forget', onClick: () => forget() }
      return h(
        'section',
        { className: 'dts-learned' },
        h(
          'div',
          { className: 'dts-head' },
          h('h3', { tabIndex: -1, ref: heading }, t('learned')),
          remembered > 0 && h(ui.Button, forgetAll, t('learned.forgetAll')),
        ),
        h('p', { className: 'dts-hint' }, learning ? t('learned.hint') : t('learned.off')),
        learning && workspaces.length === 0 && h('p', { className: 'dts-hint' }, t('learned.none')),
        h(
          'div',
          { className: 'dts-groups' },
          workspaces.map((workspace) => h(Folder, { key: workspace.key, workspace, forget })),
          h(More, { count: moreWorkspaces, onClick: store.showMoreWorkspaces }),
        ),
      )
    }

    return { Learned: React.memo(Learned) }
  },
})
