// Command page times the settings page in headless Chromium, on the real web host. docs/web.md has the method.
package main

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"dsh-tool-search/bench/report"
	"dsh-tool-search/bench/workload"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/test/harness"
	"dsh-tool-search/test/page/browser"
)

// roomForHost keeps the largest size, with the host's own tools, within the limit.
const roomForHost = 100

// timed is the milliseconds from an action to the end of the frame that shows its effect.
const timed = `async (act, done) => {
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

const timeOpening = `() => (` + timed + `)(
	() => [...document.querySelectorAll('nav button')].find((e) => e.innerText === 'Tool Search').click(),
	() => document.querySelector('.dts-page:enabled .dts-group'))`

const timeFiltering = `(words) => {
	const matches = () => document.querySelector('.dts-matches').textContent
	const before = matches()
	document.querySelector('[name=filter]').select()
	return (` + timed + `)(() => document.execCommand('insertText', false, words), () => matches() !== before)
}`

// Each filter matches fewer tools than "mcp", which comes between them and matches nearly all.
var filters = []string{"get", "mcp", "create", "mcp", "list all", "mcp", "zzzz", "mcp"}

func main() {
	sets := flag.String("sets", "", "`folder` of sets of real tools; without it the tools are generated")
	page := flag.String("page", "", "the `file` whose figures are rewritten")
	sizes := flag.String("sizes", "50,500,5000,50000", "comma-separated `numbers` of tools")
	rounds := flag.Int("rounds", 5, "how often the page is opened at each size")
	flag.Parse()
	harness.Main(func(t harness.T) {
		if *rounds < 1 {
			t.Fatalf("-rounds must be at least 1")
		}
		pool, err := workload.Pool(*sets)
		workload.Check(t, err)
		table := report.NewTable("Tools", "Page usable", "Filter answered")
		for field := range strings.SplitSeq(*sizes, ",") {
			size, err := strconv.Atoi(field)
			workload.Check(t, err)
			tools := workload.Fixtures(pool.Take(min(size, catalog.MaxTools-roomForHost)))
			workload.Scoped(t, func(t harness.T) {
				opening, filtering := measure(t, tools, *rounds)
				table.Row(strconv.Itoa(len(tools)), figures(opening), figures(filtering))
			})
		}
		workload.Check(t, report.Publish(*page, "page", fmt.Sprintf(
			"Measured on %s, in %d rounds, with tools taken from %s. Best / median, in ms.\n\n%s", report.Hardware(), *rounds, pool.Origin, table)))
	})
}

func measure(t harness.T, tools []harness.Tool, rounds int) (opening, filtering []float64) {
	host := harness.Start(t, harness.Options{Web: true, Tools: tools})
	tab := browser.Start(t)
	tab.Open(host)
	for range rounds {
		// A new sidecar, a changed registry and a new page, so that nothing is cached.
		host.KillSidecar()
		host.Register(tools[0])
		tab.Reopen(host)
		tab.OpenSettings()
		tab.See("nav button", "Tool Search")
		time.Sleep(time.Second) // The host's page is still starting up.
		opening = append(opening, browser.Eval[float64](tab, timeOpening))
		tab.Click("[name=filter]", "")
		for _, words := range filters {
			filtering = append(filtering, browser.Eval[float64](tab, timeFiltering, words))
		}
	}
	return opening, filtering
}

func figures(times []float64) string {
	slices.Sort(times)
	return fmt.Sprintf("%.0f / %.0f", times[0], times[len(times)/2])
}
