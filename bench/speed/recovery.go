package main

import (
	"time"

	"dsh-tool-search/bench/report"
	"dsh-tool-search/test/harness"
)

// recovery times a search that has to restart the sidecar, replay the agent and index its tools.
func (b *bench) recovery() string {
	host := b.start(withPlugin, b.session.Tools)
	agent := newAgent(host, withPlugin)
	kept := b.session.Tools[0]
	b.play(agent, append(pings(20), load(kept))...)
	var times []float64
	for _, query := range queriesOf(b.session, 2*b.rounds) {
		var gone time.Time
		turn := agent.Run("Go on.", harness.After(func() {
			host.KillSidecar()
			gone = time.Now()
		}, search(query)))
		if turn.Results[0].IsError || !turn.Last().Declares(kept.Name) {
			b.t.Fatalf("the agent did not recover: %s", turn.Results[0].Text)
		}
		times = append(times, milliseconds(turn.Last().At.Sub(gone)))
	}
	targets := report.NewTargets()
	targets.AtMost("From a killed sidecar to the request after a search, at 527 tools", "%.0f ms", 300, median(times))
	return targets.String()
}
