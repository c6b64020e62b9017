package main

import (
	"time"

	"dsh-tool-search/bench/workload"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/test/harness"
	"dsh-tool-search/test/page/browser"
)

// untilShown is the milliseconds from an action to the end of the frame that shows its effect.
const untilShown = `async (act, done) => {
	const changed = new Promise((resolve) => {
		const observer = new MutationObserver(() => done() && resolve(observer.disconnect()))
		observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true })
	})
	const start = performance.now()
	act()
	await changed
	await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
	return performance.now() - start
}`

const timeOpening = `() => (` + untilShown + `)(
	() => [...document.querySelectorAll('nav button')].find((e) => e.innerText === 'Tool Search').click(),
	() => document.querySelector('.dts-page:enabled .dts-group'))`

const timeFiltering = `(words) => {
	const matches = () => document.querySelector('.dts-matches').textContent
	const before = matches()
	document.querySelector('[name=filter]').select()
	return (` + untilShown + `)(() => document.execCommand('insertText', false, words), () => matches() !== before)
}`

// Each filter matches fewer tools than "mcp", which comes between them and matches nearly all.
var filters = []string{"get", "mcp", "create", "mcp", "list all", "mcp", "zzzz", "mcp"}

// page times the settings page in Chromium, on the real web host.
func (b *bench) page(s *samples) {
	b.eachSize(func(size string, tools []catalog.Definition, rounds int) {
		host := harness.Start(b.t, harness.Options{Web: true, Tools: workload.Fixtures(tools)})
		tab := browser.Start(b.t)
		tab.Open(host)
		for range rounds {
			// A new sidecar, a changed registry and a new page, so that nothing is cached.
			host.KillSidecar()
			host.Register(host.Options.Tools[0])
			tab.Reopen(host)
			tab.OpenSettings()
			tab.See("nav button", "Tool Search")
			time.Sleep(time.Second) // The host's page is still starting up.
			s.add("From the click on its section to a usable page", size, browser.Eval[float64](tab, timeOpening))
			tab.Click("[name=filter]", "")
			for _, words := range filters {
				s.add("From typing a filter to the new list", size, browser.Eval[float64](tab, timeFiltering, words))
			}
		}
	})
}
