// The host loads plain scripts, not ES modules, and finds a package's other files only under the name client.*.js.
// It replaces its whole page with an error if this file fails, so everything that can fail is in those other files.

/** @import { Kit } from './types.js' */

window.__ModuleLoader__.load({
  id: 'dsh-tool-search',
  factory(load) {
    const SHARED = ['words', 'style', 'store', 'findings']
    const CONVERSATION = ['card', 'notices']
    const SETTINGS = ['summary', 'controls', 'tools', 'history', 'learned', 'trial', 'save', 'settings']
    const PARTS = [...SHARED, ...CONVERSATION, ...SETTINGS]
    const ENTRIES = ['tool_search', 'dsh_tool_search', 'tool_list', 'tool_load', 'tool_call']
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
      const { css, store, t, Settings, Card, Note, BlankReport, noteEvents } = await assemble(ctx)
      ctx.effect(() => {
        const style = Object.assign(document.createElement('style'), { textContent: css })
        document.head.append(style)
        return () => style.remove()
      })
      ctx.on('locale/change', store.readLanguage)
      // A host that has restarted doesn't know the browser's language.
      ctx.on('connection/reset', store.readLanguage)
      void store.readLanguage()
      ctx.on('command/executed', store.noteCommand)

      const fill = (/** @type {{ name: string } & Record<string, unknown>} */ slot, /** @type {unknown} */ component) =>
        ctx.slots.inject(slot.name, () => ctx.slots.register(slot, component))
      fill({ name: 'settings.section', id: 'tool-search', order: SECTION_ORDER, label: () => t('title') }, Settings)
      for (const key of ENTRIES) fill({ name: 'tool.call.toolview', key }, Card)
      fill({ name: 'conversation.input.dock', id: 'tool-search' }, BlankReport)
      fill({ name: 'conversation.chat.node', key: noteEvents.kind }, Note)
      ctx.inject(['uiConversation'], (/** @type {Kit['ctx']} */ inner) => {
        inner.effect(() => inner.uiConversation.events.register(noteEvents))
      })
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
