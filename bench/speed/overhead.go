package main

import (
	"dsh-tool-search/bench/report"
	"dsh-tool-search/test/harness"
)

// overhead is what the plugin adds for one agent with 527 tools.
func (b *bench) overhead() string {
	hosts := map[string]*harness.Host{}
	for _, variant := range []string{withPlugin, maskOnly, noTools} {
		hosts[variant] = b.start(variant, b.session.Tools)
	}
	table := report.NewTable("527 tools", withPlugin, "Without", "Without means")
	targets := report.NewTargets()

	for _, route := range []string{harness.Flash, harness.Pro} {
		size := func(variant string) float64 {
			return float64(len(hosts[variant].NewAgentOn(route).Run("Hello.").Requests[0].Body))
		}
		with, without := size(withPlugin), size(noTools)
		table.Row("First request on "+route+", bytes", figure(with), figure(without), "no extra tools")
		targets.AtMost("Added to the first request on "+route, "%.0f bytes", 7000, with-without)
	}

	steps := samples{}
	b.compareSteps(steps, hosts, 4*b.rounds, 5)
	table.Row("A step, ms", figure(steps.median(withPlugin)), figure(steps.median(maskOnly)), "only a mask")
	table.Row("", "", figure(steps.median(noTools)), "no extra tools")
	targets.AtMost("Added to a step, over only a mask", "%.1f ms", 2, steps.extra(withPlugin, maskOnly))

	b.play(hosts[withPlugin].NewAgent(), each(queriesOf(b.session, 20), search)...)
	targets.AtMost("The sidecar's peak memory, after 20 searches", "%.0f MB", 40, peakMegabytes(hosts[withPlugin].SidecarPID()))

	for _, host := range hosts {
		host.Stop()
	}
	boots := samples{}
	boot := func(variant string) func() {
		return func() {
			boots.time(variant, hosts[variant].Boot)
			hosts[variant].Stop()
		}
	}
	inTurns(2*b.rounds, boot(withPlugin), boot(maskOnly))
	table.Row("A boot, ms", figure(boots.median(withPlugin)), figure(boots.median(maskOnly)), "the same tools")
	targets.AtMost("Added to a boot", "%.0f ms", 100, boots.extra(withPlugin, maskOnly))
	return table.String() + "\n" + targets.String()
}
