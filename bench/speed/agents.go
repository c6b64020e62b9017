package main

import (
	"fmt"
	"sync"

	"dsh-tool-search/bench/report"
	"dsh-tool-search/test/harness"
)

const (
	liveAgents    = 200
	churnedAgents = 10_000
	churnBatch    = 500
	// The first batches fill caches and compile code.
	churnWarmUp = 2000
)

// A footprint is the memory in use, in MB.
type footprint struct{ heap, sidecar float64 }

// growths are the footprints before and after some work, with the plugin and on a host with no extra tools.
type growths struct{ before, after, bareBefore, bareAfter footprint }

// grow runs both hosts side by side, since no time is taken.
func (b *bench) grow(warmUp, work func(*harness.Host)) growths {
	var g growths
	var group sync.WaitGroup
	measure := func(variant string, before, after *footprint) {
		host := b.start(variant, b.session.Tools)
		read := func() footprint {
			f := footprint{heap: heapMegabytes(host)}
			if variant == withPlugin {
				f.sidecar = b.sidecarMegabytes(host)
			}
			return f
		}
		group.Go(func() {
			warmUp(host)
			*before = read()
			work(host)
			*after = read()
		})
	}
	measure(withPlugin, &g.before, &g.after)
	measure(noTools, &g.bareBefore, &g.bareAfter)
	group.Wait()
	if g.after.heap == 0 || g.bareAfter.heap == 0 {
		b.t.Fatalf("a host did not finish its work")
	}
	return g
}

// ours is the growth that the plugin answers for.
func (g growths) ours() float64 {
	return g.after.sidecar - g.before.sidecar + g.after.heap - g.before.heap - (g.bareAfter.heap - g.bareBefore.heap)
}

func (g growths) table(before, after string) string {
	table := report.NewTable("MB", before, after)
	table.Row("The sidecar", figure(g.before.sidecar), figure(g.after.sidecar))
	table.Row("The host's heap, with the plugin", figure(g.before.heap), figure(g.after.heap))
	table.Row("The host's heap, without it or extra tools", figure(g.bareBefore.heap), figure(g.bareAfter.heap))
	return table.String() + "\n"
}

// agents keeps many agents alive: new ones, and then each after a turn in which it searched if it could.
func (b *bench) agents() string {
	queries := queriesOf(b.session, liveAgents)
	add := func(count int) func(*harness.Host) {
		return func(host *harness.Host) {
			for i := range count {
				call := search(queries[i%len(queries)])
				if host.Options.NoPlugin {
					call = harness.Call("job_list", nil)
				}
				b.play(host.NewAgent(), call)
			}
		}
	}
	create := func(host *harness.Host) {
		for range liveAgents {
			host.NewAgent()
		}
	}
	created, searched := b.grow(add(1), create), b.grow(add(1), add(liveAgents))
	targets := report.NewTargets()
	targets.AtMost("Added by 200 new agents on one catalog", "%.1f MB", 20, created.ours())
	targets.AtMost("The same after a turn with a search each, their longer logs included", "%.1f MB", 20, searched.ours())
	return searched.table("One agent", "200 more, after a search each") + targets.String()
}

const createAndDispose = `
	for (let i = 0; i < args.count; i++) {
		const handle = await ctx.agents.create({
			sessionId: 'session-' + crypto.randomUUID(),
			meta: { cwd: process.cwd() },
			agentOptions: ctx.agentDefaultModel.currentSelection(),
		})
		if (args.plugin && !ctx.tools.get('tool_search', handle.agent)) throw new Error('an agent got no plan')
		await handle.dispose()
	}`

// churn looks for a leak.
func (b *bench) churn() string {
	cycle := func(count int) func(*harness.Host) {
		return func(host *harness.Host) {
			for range count / churnBatch {
				host.Eval(createAndDispose, harness.Row{"count": churnBatch, "plugin": !host.Options.NoPlugin}, nil)
			}
		}
	}
	g := b.grow(cycle(churnWarmUp), cycle(churnedAgents-churnWarmUp))
	targets := report.NewTargets()
	targets.AtMost("Flat memory: growth from the 2,000th agent to the 10,000th", "%.1f MB", 2, g.ours())
	return g.table(fmt.Sprint(churnWarmUp, " agents created and disposed"), fmt.Sprint(churnedAgents)) + targets.String()
}
