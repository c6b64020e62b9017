// Command speed measures time and memory through each interface: the real host, the sidecar's protocol, the
// command line and the settings page. docs/benchmarks.md has the method.
package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"dsh-tool-search/bench/report"
	"dsh-tool-search/bench/workload"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/test/harness"
)

const (
	// usualSize is the catalog of the sections that don't vary it.
	usualSize = 500
	// roomForOwnTools keeps the largest catalog within the limit once the host has added its own tools.
	roomForOwnTools = 100
)

var sections = []struct {
	name    string
	measure func(*bench, *samples)
}{
	{"host", (*bench).hostSteps},
	{"start", (*bench).starts},
	{"inputs", (*bench).inputs},
	{"sidecar", (*bench).sidecarAlone},
	{"cli", (*bench).commandLine},
	{"page", (*bench).page},
}

// bench is what every section works with.
type bench struct {
	t      harness.T
	pool   *workload.Set
	sizes  []int
	rounds int
	// versions are those of the plugin, and tarballs holds each one's package.
	versions []string
	tarballs map[string]string
}

func main() {
	var names []string
	for _, s := range sections {
		names = append(names, s.name)
	}
	sets := pflag.String("sets", "", "`folder` of sets; without it the tools are generated")
	page := pflag.String("page", "", "the `file` whose figures are rewritten")
	release := pflag.String("release", "", "the `tarball` of release 0.1.0; without it that column is left out")
	only := pflag.StringSlice("only", names, "the `sections` to run")
	sizes := pflag.IntSlice("sizes", []int{usualSize, 5000, catalog.MaxTools - roomForOwnTools}, "the `numbers` of tools")
	rounds := pflag.Int("rounds", 5, "how often each measurement is repeated")
	pflag.Parse()
	harness.Main(func(t harness.T) {
		if *rounds < 1 || slices.Min(*sizes) < 100 || slices.ContainsFunc(*only, func(name string) bool { return !slices.Contains(names, name) }) {
			t.Fatalf("--rounds must be at least 1, each of --sizes at least 100, and --only some of %s", strings.Join(names, ","))
		}
		pool, err := workload.Pool(*sets)
		workload.Check(t, err)
		b := &bench{t, pool, *sizes, *rounds, []string{current}, map[string]string{current: harness.Tarball(t)}}
		if *release != "" {
			b.versions, b.tarballs[released] = append(b.versions, released), *release
		}
		b.check(report.Publish(*page, "speed", fmt.Sprintf("Measured on %s, in %d rounds, with %s.\n", report.Hardware(), b.rounds, pool.Origin)))
		for _, section := range sections {
			if slices.Contains(*only, section.name) {
				start, s := time.Now(), &samples{}
				b.scoped(func() { section.measure(b, s) })
				b.check(report.Publish(*page, "speed-"+section.name, s.String()))
				fmt.Fprintf(os.Stderr, "(%s took %.0f s)\n\n", section.name, time.Since(start).Seconds())
			}
		}
	})
}

func (b *bench) check(err error) { workload.Check(b.t, err) }

// scoped ends the hosts and processes that body starts as soon as it returns.
func (b *bench) scoped(body func()) {
	outer := b.t
	defer func() { b.t = outer }()
	workload.Scoped(outer, func(t harness.T) {
		b.t = t
		body()
	})
}

// eachSize gives measure each catalog, with its name. It spares most rounds of the largest, whose timings are long and steady.
func (b *bench) eachSize(measure func(size string, tools []catalog.Definition, rounds int)) {
	for _, size := range b.sizes {
		rounds := b.rounds
		if size > 10_000 {
			rounds = (rounds + 2) / 3
		}
		b.scoped(func() { measure(fmt.Sprint(size, " tools"), b.pool.Take(size), rounds) })
	}
}

// queries returns some of the pool's, each on one line and within the model's limit for a query.
func (b *bench) queries(from, count int) []string {
	queries := make([]string, count)
	for i := range queries {
		queries[i] = text.Clip(strings.Join(strings.Fields(b.pool.Queries[(from+i)%len(b.pool.Queries)].Text), " "), 400)
	}
	return queries
}
