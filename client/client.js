// The host loads plain scripts, not ES modules, and finds a package's other files only under the name client.*.js.
// It replaces its whole page with an error if this file fails, so everything that can fail is in those other files.

/** @import { Kit } from './types.js' */

window.__ModuleLoader__.load({
  id: 'dsh-tool-search',
  factory(load) {
    const PARTS = ['words', 'style', 'store', 'findings', 'card', 'summary', 'controls', 'tools', 'trial', 'settings']
    const ENTRIES = ['tool_search', 'tool_list', 'tool_load', 'tool_call']
    // Between the host's Plugins and Presets.
    const SECTION_ORDER = 18

    /** @param {Kit['ctx']} ctx */
    async function assemble(ctx) {
      const React = load('react')
      const ui = load('@deepseek-ai/dsh-client-ui-primitives')
      const kit = /** @type {Kit} */ ({ ctx, React, ui, h: React.createElement })
      const parts = await Promise.all(PARTS.map((part) => load.async(`./client.${part}.js`)))
      for (const part of parts) Object.assign(kit, part(kit))
      return kit
    }

    /** @param {Kit['ctx']} ctx */
    async function start(ctx) {
      const { css, store, t, Settings, Card } = await assemble(ctx)
      ctx.effect(() => {
        const style = Object.assign(document.createElement('style'), { textContent: css })
        document.head.append(style)
        return () => style.remove()
      })
      ctx.on('locale/change', store.readLanguage)
      void store.readLanguage()

      const fill = (/** @type {{ name: string } & Record<string, unknown>} */ slot, /** @type {unknown} */ component) =>
        ctx.slots.inject(slot.name, () => ctx.slots.register(slot, component))
      fill({ name: 'settings.section', id: 'tool-search', order: SECTION_ORDER, label: () => t('title') }, Settings)
      for (const key of ENTRIES) fill({ name: 'tool.call.toolview', key }, Card)
    }

    /**
     * The host's page waits for this, and fails if it throws or lacks a service. So it asks for none and waits for nothing.
     * @param {Kit['ctx']} ctx
     */
    function apply(ctx) {
      ctx.inject(['slots', 'locale', 'connection'], (/** @type {Kit['ctx']} */ ready) => {
        start(ready).catch((error) => console.error('dsh-tool-search: its settings page and cards are off:', error))
      })
    }

    return { apply }
  },
})
