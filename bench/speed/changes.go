package main

import (
	"os"

	"dsh-tool-search/bench/report"
	"dsh-tool-search/bench/workload"
	"dsh-tool-search/test/harness"
)

const resynced = 1000

// changes counts what the bridge sends when the host's catalog changes under a running agent.
func (b *bench) changes() string {
	home := harness.InstalledHome(b.t, harness.Headless)
	home.ReplaceSidecar(`tee "$0.sent" | "$0.real" "$@"`)
	tools := workload.Fixtures(b.pool.Take(large + b.rounds))
	host := harness.Start(b.t, harness.Options{Home: home, Tools: tools[:large]})
	agent := newAgent(host, withPlugin)
	b.play(agent, pings(3)...)
	sent := func() float64 {
		file, err := os.Stat(home.SidecarPath() + ".sent")
		b.check(err)
		return float64(file.Size())
	}
	whole := sent()

	const unchanged, added, resync = "Nothing", "One tool added", "1,000 tools removed and added again, unchanged"
	times, sizes := samples{}, samples{}
	for round := range b.rounds {
		for what, change := range map[string][]harness.Tool{unchanged: nil, added: {tools[large+round]}, resync: tools[:resynced]} {
			var before float64
			act := func() {
				before = sent()
				host.Register(change...)
			}
			times.add(what, b.play(agent, harness.After(act, pings(1)[0]))...)
			sizes.add(what, sent()-before)
		}
	}
	table := report.NewTable("Change to 5,000 tools", "The step, ms", "Bytes sent to the sidecar")
	for _, what := range []string{unchanged, added, resync} {
		table.Row(what, figure(times.median(what)), figure(sizes.median(what)))
	}
	targets := report.NewTargets()
	targets.AtMost("One tool added: the share of the catalog that is sent", "%.2f%%", 1, 100*sizes.extra(added, unchanged)/whole)
	return table.String() + "\n" + targets.String()
}
