package main

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"dsh-tool-search/bench/peer"
	"dsh-tool-search/bench/report"
	"dsh-tool-search/internal/catalog"
)

const (
	peerSize = 6000

	ourStart      = "Start, read, index and answer once"
	launchedStart = "The same through the package's Node launcher"
	peerStart     = "The same in MiniSearch"
	ourQuery      = "A query, in a batch"
	askedQuery    = "A query, waiting for each answer"
	peerQuery     = "A query in MiniSearch, inside its process"
)

// commandLine times `search --json` beside MiniSearch.
func (b *bench) commandLine() string {
	in, all := b.install(), bySize{}
	sizes := slices.Compact(slices.Sorted(slices.Values(append([]int{peerSize}, b.sizes...))))
	for _, size := range sizes {
		all[size] = samples{}
		b.searchAt(all[size], in, b.pool.Take(size))
	}
	s, targets := all[peerSize], report.NewTargets()
	targets.AtLeast("A query at 6,000 tools: MiniSearch / ours (the aim is 20)", "%.1f×", 10, s.median(peerQuery)/s.median(ourQuery))
	targets.AtLeast("Start at 6,000 tools: MiniSearch / ours", "%.1f×", 2, s.median(peerStart)/s.median(ourStart))
	targets.AtLeast("The same through the launcher", "%.1f×", 2, s.median(peerStart)/s.median(launchedStart))
	all.judgeScaling(targets, peakMemory, ourStart, ourQuery)
	return all.table("ms", sizes, ourStart, launchedStart, peerStart, ourQuery, askedQuery, peerQuery, peakMemory) + targets.String()
}

func (b *bench) searchAt(s samples, in installed, tools []catalog.Definition) {
	arguments := []string{"search", "--json", "--catalog", b.writeCatalog(in, tools)}
	queries := queriesOf(b.pool, 500)
	if len(tools) > 2*large {
		queries = queries[:min(len(queries), 100)]
	}
	once := func(what string, command ...string) {
		s.time(what, func() {
			c := b.spawn(slices.Concat(command, arguments)...)
			c.search(queries[:1])
			b.check(c.end())
		})
	}
	ours := func() {
		once(ourStart, in.binary)
		once(launchedStart, "node", in.launcher)
		// Each way gets a process of its own, so that neither meets queries that were answered before.
		for what, batch := range map[string]int{ourQuery: len(queries), askedQuery: 1} {
			c := b.spawn(append([]string{in.binary}, arguments...)...)
			c.search([]string{"ready"})
			s.add(what, timed(func() {
				for some := range slices.Chunk(queries, batch) {
					c.search(some)
				}
			})/float64(len(queries)))
			s.add(peakMemory, peakMegabytes(c.cmd.Process.Pid))
			b.check(c.end())
		}
	}
	theirs := func() {
		o, err := peer.MiniSearch(tools, queries, 5)
		b.check(err)
		each := o.SearchMs / float64(len(queries))
		s.add(peerQuery, each)
		s.add(peerStart, o.ProcessMs-o.SearchMs+each)
	}
	inTurns(b.roundsAt(len(tools)), ours, theirs)
}

func (c *child) search(queries []string) {
	c.ask([]byte(strings.Join(queries, "\n") + "\n"))
	for _, query := range queries {
		if answer := c.answer(); !gjson.Get(answer, "tools").Exists() || gjson.Get(answer, "error").Exists() {
			c.t.Fatalf("%q was answered with %q (%v)\n%s", query, answer, c.end(), &c.stderr)
		}
	}
}
