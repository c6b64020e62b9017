// A call of an entry tool, in the conversation.

/** @import { CardProps, Findings, Kit, Part } from './types.js' */

window.__ModuleLoader__.load({
  id: 'dsh-tool-search',
  chunk: 'client.card.js',
  factory: () => (/** @type {Kit} */ kit) => {
    const { h, t, ui, React, useStore, Findings } = kit
    /** @type {Record<string, Kit['ui'][string]>} */
    const ICONS = {
      tool_search: ui.IconSearchOutlineRegular,
      tool_list: ui.IconFlatListOutlineRegular,
      tool_load: ui.IconDownloadOutlineRegular,
      tool_call: ui.IconPlayOutlineRegular,
    }

    // The host's page has the first code, and its tools have the others.
    const STOPPED = ['interrupted', 'ABORTED', 'ABORTED_BEFORE_DISPATCH']

    const asText = (/** @type {unknown} */ value, indent = 0) =>
      typeof value === 'string' ? value : (JSON.stringify(value ?? undefined, null, indent) ?? '')

    /**
     * The arguments are whatever the model wrote, and may still be arriving.
     * @param {CardProps['block']} block
     * @returns {Record<string, unknown>}
     */
    function argumentsOf(block) {
      try {
        return Object(JSON.parse(block.call?.argsRaw ?? block.argsRaw ?? ''))
      } catch {
        return {}
      }
    }

    /**
     * A saved session may hold a damaged card, or an older plugin's. Its text is shown instead.
     * @param {any} card
     * @returns {card is Findings}
     */
    function drawable(card) {
      const plain = (/** @type {unknown} */ item) =>
        item && Object.values(item).every((value) => typeof value !== 'object')
      const lists = [card?.tools, card?.categories ?? [], card?.unmatched ?? [], card?.obstacles ?? []]
      return (
        lists.every((list) => Array.isArray(list) && list.every(plain)) &&
        Number.isInteger(card.hidden) &&
        Number.isInteger(card.more ?? 0) &&
        (card.obstacles ?? []).every((/** @type {unknown} */ obstacle) => typeof obstacle === 'string') &&
        card.view !== 'state'
      )
    }

    /** @param {Pick<CardProps, 'toolName' | 'block'>} props */
    function subjectOf({ toolName, block }) {
      const { queries, query, q, names, name, category, view } = argumentsOf(block)
      const subject = {
        tool_search: [block.meta?.card?.queries ?? queries ?? query ?? q].flat(),
        tool_list: [category, view],
        tool_load: [names ?? name].flat(),
        tool_call: [block.meta?.name ?? name],
      }
      return (subject[/** @type {keyof typeof subject} */ (toolName)] ?? [])
        .map((part) => asText(part))
        .filter(Boolean)
        .join(', ')
    }

    /** @param {{ attachment: object, loadImage: CardProps['loadImage'] }} props */
    function Picture({ attachment, loadImage }) {
      const [src, setSource] = React.useState(/** @type {string | undefined} */ (undefined))
      // One that can't be read is left as its alternative text.
      React.useEffect(() => void loadImage(attachment).then(setSource, () => {}), [attachment, loadImage])
      return h('img', { src, alt: t('card.image') })
    }

    /** @param {CardProps} props */
    function Exchange({ toolName, block, loadImage }) {
      const input = toolName === 'tool_call' && asText(argumentsOf(block).arguments, 2)
      const output = (/** @type {Part} */ part, /** @type {number} */ key) =>
        part.type === 'image' && part.attachment
          ? h(Picture, { key, attachment: part.attachment, loadImage })
          : h('pre', { key }, asText(part.text ?? part, 2))
      return h(
        'dl',
        { className: 'dts-exchange' },
        input && h('div', null, h('dt', null, t('card.arguments')), h('dd', null, h('pre', null, input))),
        block.content &&
          h(
            'div',
            null,
            h('dt', null, t('card.result')),
            h('dd', { className: block.isError ? 'dts-error' : '' }, block.content.map(output)),
          ),
      )
    }

    /** @param {{ card: Findings }} props */
    function Tags({ card: { tools, obstacles = [], more = 0 } }) {
      const loaded = tools.filter((tool) => tool.status === 'loaded').length
      return [
        loaded > 0 && h(ui.Tag, { key: 'loaded', tone: 'success' }, t('card.loaded', { count: loaded })),
        obstacles.length > 0 && h(ui.Tag, { key: 'obstacle', tone: 'warning' }, t('card.obstacle')),
        more > 0 && h(ui.Tag, { key: 'more', tone: 'neutral' }, t('card.more', { count: more })),
      ]
    }

    /** @type {Kit['Card']} */
    function Card(given) {
      const props = { ...given, toolName: given.toolName.replace('dsh_tool_search', 'tool_search') }
      const { toolName, block, inspect } = props
      useStore((state) => state.language)
      const { expanded, toggle } = props.useDisclosure()
      const card = drawable(block.meta?.card) && !block.isError ? block.meta.card : undefined
      const stopped = block.meta?.stopped || STOPPED.includes(block.error?.code ?? '')
      const expandable = Boolean(block.kind) || toolName === 'tool_call'
      const headline = h(
        'span',
        { className: 'dts-headline' },
        h('span', { className: 'dts-subject' }, subjectOf(props)),
        block.isError &&
          h(ui.Tag, { tone: stopped ? 'neutral' : 'danger' }, t(stopped ? 'card.stopped' : 'card.failed')),
        card && h(Tags, { card }),
      )
      return h(
        'div',
        { className: 'dts-card', 'data-tool': given.toolName },
        h(
          ui.DisclosureRow,
          {
            icon: h(ICONS[toolName], { size: 14 }),
            title: t(`card.${toolName}`),
            titleClassName: 'dts-card-title',
            running: !block.kind,
            expandable,
            open: expanded && expandable,
            onToggle: toggle,
            expandOnRowClick: true,
            keepContentWhenOpen: true,
            collapsedContent: headline,
          },
          h(
            'div',
            { className: 'dts-panel' },
            card ? h(Findings, { card }) : h(Exchange, props),
            inspect && h('button', { type: 'button', className: 'dts-link', onClick: inspect }, t('card.inspect')),
          ),
        ),
      )
    }

    return { Card }
  },
})
