// The look of the page and the cards. Colours are the host's variables, so both themes follow it.

window.__ModuleLoader__.load({
  id: 'dsh-tool-search',
  chunk: 'client.style.js',
  factory: () => () => ({
    css: `
/* The host's state colours are too faint for small text, so each is mixed with the colour of text. */
.dts-page, .dts-card { --dts-rule: .5px solid var(--dsw-alias-border-l2);
  --dts-accent: color-mix(in srgb, var(--dsw-alias-state-business-primary) 85%, var(--dsw-alias-label-primary));
  --dts-error: color-mix(in srgb, var(--dsw-alias-state-error-primary) 80%, var(--dsw-alias-label-primary));
  --dts-success: color-mix(in srgb, var(--dsw-alias-state-success-primary) 55%, var(--dsw-alias-label-primary)) }
:is(.dts-page, .dts-card) [data-tone] { color: var(--dsw-alias-label-primary) }
.dts-page { min-width: 0; margin: 0 0 -24px; padding: 0; border: 0; color: var(--dsw-alias-label-primary); font-size: 14px; line-height: 20px }
:where(.dts-page, .dts-card) :where(h2, h3, p, dl, dd, ul, pre) { margin: 0; padding: 0; list-style: none }
:where(.dts-page, .dts-card) code { font: 12px/18px var(--ds-font-family-code); overflow-wrap: anywhere }
:where(.dts-page, .dts-card) pre { font: var(--dsw-font-markdown-code-block-small); white-space: pre-wrap; overflow-wrap: anywhere }
.dts-page h2 { margin-bottom: 6px; font-size: 18px; font-weight: 600; line-height: 26px }
.dts-page h3 { font-size: 15px; font-weight: 600; line-height: 22px }
.dts-page :is(input, select, textarea, button, summary) { scroll-margin: 16px 0 96px }
.dts-page :is(select, textarea, summary, [type=checkbox], .dts-group-head button):focus-visible, .dts-link:focus-visible {
  outline: 2px solid var(--dsw-focus-ring-color, var(--dts-accent)); outline-offset: 1px; border-radius: var(--dsw-radius-xs) }
.dts-page :is(input, textarea)::placeholder { color: var(--dsw-alias-label-secondary) }
.dts-sections { display: flex; flex-direction: column; gap: 26px; margin: 16px 0 }
.dts-hint { color: var(--dsw-alias-label-secondary); font-size: 12px; line-height: 18px }
.dts-error { color: var(--dts-error); font-size: 12px; line-height: 18px; overflow-wrap: anywhere }
.dts-clipped, .dts-subject { min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.dts-line { display: flex; align-items: center; gap: 8px; margin-top: 10px }
.dts-page .dts-grow { flex: 1; min-width: 0 }
.dts-named { display: flex; flex: 1; flex-direction: column; min-width: 0 }
.dts-link { padding: 0; border: 0; background: none; color: var(--dts-accent); font: inherit; font-size: 12px; cursor: pointer }

.dts-head { display: flex; align-items: center; gap: 8px; min-height: 32px }
.dts-head > :first-child { margin-right: auto }
.dts-page .dts-head select { max-width: 180px; font-size: 13px }
.dts-aside { font-size: 13px }
.dts-box { margin-top: 8px; display: flex; flex-direction: column; gap: 14px; padding: 16px; border: var(--dts-rule); border-radius: var(--dsw-radius-lg) }
.dts-box > dl:first-child { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 12px }
.dts-box dt { color: var(--dsw-alias-label-secondary); font-size: 12px }
.dts-box [data-figure] dd { font-size: 24px; font-weight: 600; line-height: 32px; font-variant-numeric: tabular-nums }
.dts-box :is([data-figure=tokensSaved], [data-figure=netSaving]) dd { color: var(--dts-accent) }
.dts-box :is([data-figure=tokensAdded], [data-figure=netLoss]) dd { color: var(--dts-error) }
.dts-summary li { display: grid; grid-template-columns: 130px 1fr 52px; align-items: center; gap: 10px; font-size: 12px; line-height: 22px }
.dts-summary li > :last-child { text-align: right; font-variant-numeric: tabular-nums }
.dts-summary .dts-more-bars { display: block }
.dts-bar { display: flex; gap: 1px }
.dts-bar span, .dts-legend i { min-width: 2px; height: 8px; border-radius: 2px }
.dts-sent { background: var(--dts-accent) }
.dts-kept { background: color-mix(in srgb, var(--dsw-alias-label-tertiary) 40%, transparent) }
.dts-legend { display: flex; flex-wrap: wrap; gap: 0 14px }
.dts-legend i { display: inline-block; width: 8px; margin-right: 6px }
.dts-legend > :last-child { margin-left: auto }

.dts-chart svg { display: block; width: 100%; height: 64px; overflow: visible }
.dts-chart line { stroke: var(--dsw-alias-border-l4); vector-effect: non-scaling-stroke }
.dts-chart .dts-gain { fill: var(--dts-accent) }
.dts-chart .dts-loss { fill: var(--dsw-alias-state-error-primary) }
.dts-chart p { display: flex; justify-content: space-between; margin-top: 4px }
.dts-uses { display: grid; grid-template-columns: 130px minmax(0, 1fr); gap: 6px 10px; font-size: 12px; line-height: 18px; overflow-wrap: anywhere }
.dts-uses:empty { display: none }
.dts-uses > div { display: contents }
.dts-uses li { display: flex; justify-content: space-between; gap: 10px; font-variant-numeric: tabular-nums }
.dts-history summary { cursor: pointer }
.dts-workspace { padding: 4px 12px 8px }
.dts-workspace + * { border-top: var(--dts-rule) }
.dts-workspace .dts-head > :first-child { margin-right: 0; font-weight: 600 }
.dts-workspace li { display: flex; align-items: center; gap: 12px; padding: 3px 0 }
.dts-workspace .dts-link { flex: none; margin-left: auto }

.dts-entries dl { display: grid; grid-template-columns: repeat(3, 1fr); gap: 8px; margin-top: 10px }
.dts-entries dl > div { padding: 10px 12px; border: var(--dts-rule); border-radius: var(--dsw-radius-md) }
.dts-entries code { font-weight: 600 }

.dts-control { display: flex; align-items: center; justify-content: space-between; gap: 24px; padding: 12px 0; border-bottom: var(--dts-rule) }
.dts-control > :last-child { flex: none }
.dts-control:is([data-control=lines], [data-control=json]) { flex-direction: column; align-items: stretch; gap: 8px }
.dts-control[data-key^="budgets."] { padding: 6px 0 }
.dts-control label { display: flex; flex-wrap: wrap; align-items: baseline; column-gap: 8px }
.dts-control label code { color: var(--dsw-alias-label-secondary); font-size: 11px }
.dts-control p { margin-top: 2px }
.dts-control :is(.dts-number, select) { box-sizing: border-box; width: 120px }
.dts-number input { min-width: 0 }
.dts-page :is(select, textarea) { padding: 6px 8px; border: .5px solid var(--dsw-alias-border-l4); border-radius: var(--dsw-radius-md);
  background: var(--dsw-alias-bg-layer-1); color: inherit; font: inherit }
.dts-control textarea { font: 12px/18px var(--ds-font-family-code); resize: vertical }
.dts-control textarea[readonly] { background: none; color: var(--dsw-alias-label-secondary) }
.dts-control :is([aria-invalid=true], .dts-number:has([aria-invalid=true])) { border-color: var(--dts-error) }
.dts-advanced > summary { display: flex; align-items: center; gap: 6px; cursor: pointer; list-style: none }
.dts-advanced[open] > summary svg { rotate: 90deg }
.dts-advanced > h3 { margin-top: 26px }

.dts-groups { max-height: 440px; overflow-y: auto; margin: 10px 0 6px; border: var(--dts-rule); border-radius: var(--dsw-radius-md) }
.dts-groups:empty { display: none }
.dts-group + * { border-top: var(--dts-rule) }
.dts-tools [type=checkbox] { flex: none; width: 14px; height: 14px; margin: 0; accent-color: var(--dts-accent) }
.dts-group-head { display: flex; align-items: center; gap: 10px; padding: 0 12px }
.dts-group-head button { display: flex; flex: 1; align-items: center; gap: 8px; min-width: 0; padding: 9px 0; border: 0; background: none;
  color: inherit; font: inherit; cursor: pointer }
.dts-group-head .dts-hint { margin-left: auto; white-space: nowrap }
.dts-tool { display: flex; align-items: center; gap: 10px; padding: 5px 12px 5px 36px }
.dts-tool:has(:enabled):hover { background: var(--dsw-alias-interactive-bg-hover); cursor: pointer }
.dts-more { display: block; width: 100%; padding: 8px 36px; text-align: left }
.dts-unknown { display: flex; align-items: center; gap: 8px; margin-top: 8px }
.dts-unknown > :last-child { flex: none; margin-left: auto }

.dts-save { position: sticky; bottom: -24px; display: flex; align-items: center; gap: 8px; padding: 12px 0 16px; border-top: var(--dts-rule);
  background: var(--dsw-alias-bg-layer-2) }
.dts-save > div { flex: 1; outline: none; max-height: 120px; margin-right: 12px; overflow-y: auto }
.dts-save p { white-space: pre-line }
.dts-save strong { font-size: 13px; font-weight: 600 }
.dts-save[data-outcome=saved] strong { color: var(--dts-success) }
.dts-save[data-outcome=refused] strong { color: var(--dts-error) }

.dts-panel { position: relative; margin: 4px 0 4px 4px; padding: 6px 14px; border: .5px solid var(--dsw-alias-border-l1); border-radius: var(--dsw-radius-lg);
  background: var(--dsw-alias-markdown-code-block); color: var(--dsw-alias-label-primary) }
.dts-trial .dts-panel { margin: 10px 0 0 }
.dts-trial summary { padding-bottom: 6px; cursor: pointer }
.dts-panel > .dts-link { position: absolute; right: 14px; bottom: 12px; line-height: 18px }
.dts-findings ul { max-height: 360px; overflow-y: auto }
.dts-findings li { display: flex; align-items: center; gap: 12px; padding: 6px 0; border-bottom: var(--dts-rule); overflow-wrap: anywhere }
.dts-findings p { padding: 6px 60px 6px 0; overflow-wrap: anywhere }
.dts-findings .dts-obstacle { padding-right: 0; border-bottom: var(--dts-rule); font-size: 12px; line-height: 18px }
.dts-note { display: flex; align-items: center; gap: 6px; color: var(--dsw-alias-label-secondary) }
.dts-note > svg { flex: none; margin: 0 1px }
.dts-report { box-sizing: border-box; width: 100%; max-width: var(--dsh-chat-content-width, 748px); margin: 0 auto; padding: 12px 14px }
.dts-report pre { max-height: 30vh; padding-right: 48px; overflow-y: auto }
.dts-report > .dts-link { top: 12px; right: 28px; bottom: auto }
.dts-card .dts-card-title { color: var(--dsw-alias-label-secondary); font-weight: 400 }
.dts-note .dts-headline { gap: 0 }
.dts-headline { display: flex; align-items: center; gap: 8px; min-width: 0; font-size: var(--dsh-content-font-size-secondary, 13px) }
.dts-subject { color: var(--dsw-alias-label-secondary); line-height: calc(24px + var(--dsh-content-font-delta, 0px)) }
.dts-subject:not(:empty)::before { content: ""; display: inline-block; width: 2px; height: 2px; margin: 0 8px; vertical-align: middle;
  background: var(--dsw-alias-label-caption) }
.dts-headline > :not(.dts-subject) { flex: none }
.dts-exchange > div { display: grid; grid-template-columns: 72px minmax(0, 1fr); padding: 6px 60px 6px 0 }
.dts-exchange > div + div { border-top: var(--dts-rule) }
.dts-exchange dt { color: var(--dsw-alias-label-secondary); font-size: 12px; line-height: 18px }
.dts-exchange dd { max-height: 240px; overflow-y: auto }
.dts-exchange img { max-width: 100%; max-height: 220px }
`,
  }),
})
