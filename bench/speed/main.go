// Command speed measures time and memory through each interface: the real host, JSON-RPC and the
// command line. Run it from the repository's root. docs/benchmarks.md has the method.
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"dsh-tool-search/bench/report"
	"dsh-tool-search/bench/workload"
	"dsh-tool-search/test/harness"
)

// The sizes that the targets speak of.
const (
	large   = 5000
	largest = 50_000
)

type section struct {
	name    string
	measure func(*bench) string
}

var sections = []section{
	{"overhead", (*bench).overhead},
	{"host", (*bench).hostSteps},
	{"changes", (*bench).changes},
	{"recovery", (*bench).recovery},
	{"resume", (*bench).resume},
	{"agents", (*bench).agents},
	{"churn", (*bench).churn},
	{"rpc", (*bench).rpc},
	{"cli", (*bench).commandLine},
	{"limits", (*bench).limits},
}

// bench is what every section works with.
type bench struct {
	t harness.T
	// session is one agent's 527 tools, and pool is what catalogs of other sizes are taken from.
	session, pool *workload.Set
	sizes         []int
	rounds        int
}

func main() {
	var names []string
	for _, s := range sections {
		names = append(names, s.name)
	}
	sets := flag.String("sets", "", "`folder` of sets, livemcp-search among them; without it the tools are generated")
	page := flag.String("page", "", "the `file` whose figures are rewritten")
	only := flag.String("only", strings.Join(names, ","), "comma-separated `sections` to run")
	sizes := flag.String("sizes", "50,500,5000,50000", "comma-separated `numbers` of tools")
	rounds := flag.Int("rounds", 5, "how often each measurement is repeated")
	flag.Parse()
	harness.Main(func(t harness.T) {
		chosen := strings.Split(*only, ",")
		if *rounds < 1 || slices.ContainsFunc(chosen, func(name string) bool { return !slices.Contains(names, name) }) {
			t.Fatalf("-rounds must be at least 1, and -only takes some of %s", strings.Join(names, ","))
		}
		b := newBench(t, *sets, *sizes, *rounds)
		workload.Check(t, report.Publish(*page, "speed", fmt.Sprintf(
			"Measured on %s, in %d rounds. One agent's catalog is %s; those of other sizes are taken from %s.\n",
			report.Hardware(), b.rounds, b.session.Origin, b.pool.Origin)))
		for _, s := range sections {
			if !slices.Contains(chosen, s.name) {
				continue
			}
			start := time.Now()
			b.scoped(func() { workload.Check(t, report.Publish(*page, "speed-"+s.name, s.measure(b))) })
			fmt.Fprintf(os.Stderr, "(%s took %.0f s)\n\n", s.name, time.Since(start).Seconds())
		}
	})
}

func newBench(t harness.T, sets, sizes string, rounds int) *bench {
	b := &bench{t: t, rounds: rounds}
	for word := range strings.SplitSeq(sizes, ",") {
		size, err := strconv.Atoi(word)
		if err != nil || size < 50 || size > largest {
			t.Fatalf("-sizes takes numbers from 50 to %d, not %q", largest, word)
		}
		b.sizes = append(b.sizes, size)
	}
	var err error
	b.session, err = workload.Session(sets)
	b.check(err)
	b.pool, err = workload.Pool(sets)
	b.check(err)
	return b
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

// roundsAt spares most repeats of the largest catalogs, whose timings are long and steady.
func (b *bench) roundsAt(size int) int {
	if size > 2*large {
		return (b.rounds + 2) / 3
	}
	return b.rounds
}

func queriesOf(set *workload.Set, count int) []string {
	queries := make([]string, min(count, len(set.Queries)))
	for i := range queries {
		queries[i] = strings.Join(strings.Fields(set.Queries[i].Text), " ")
	}
	return queries
}
