// Command bill plays scripted sessions on the real host, and prices their requests by a model of the
// provider's prompt cache. docs/benchmarks.md has the method.
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"dsh-tool-search/bench/report"
	"dsh-tool-search/bench/workload"
	"dsh-tool-search/test/harness"
)

var routes = []string{harness.Flash, harness.Pro}

// A run is one way of mounting tools, through one session on one route.
type run struct{ session, variant, route string }

// bills holds each run's mean over its draws.
type bills map[run]bill

func main() {
	sets := flag.String("sets", "", "`folder` that holds the set livemcp-search; without it the tools are generated")
	page := flag.String("page", "", "the `file` whose figures are rewritten")
	only := flag.String("only", "", "comma-separated `sessions` to play: "+strings.Join(sessionNames(), ", "))
	draws := flag.Int("draws", 3, "how many different choices of needed tools a session is played with")
	flag.Parse()
	harness.Main(func(t harness.T) {
		chosen := chooseSessions(t, *only)
		if *draws < 1 || (*page != "" && *only != "") {
			t.Fatalf("-draws must be at least 1, and -page needs all the sessions")
		}
		set, err := workload.Session(*sets)
		workload.Check(t, err)
		all := bills{}
		for _, s := range chosen {
			fmt.Fprintln(os.Stderr, "playing:", s.title)
			all.measure(t, s, s.draw(t, set, *draws))
		}
		origin := fmt.Sprintf("Measured on %s; each figure is the mean of %d draws.\n\n", set.Origin, *draws)
		workload.Check(t, report.Publish(*page, "bill", origin+all.table(chosen)))
		workload.Check(t, report.Publish(*page, "bill-targets", all.targets(chosen)))
		workload.Check(t, report.Publish(*page, "bill-causes", all.causes(chosen)))
	})
}

func chooseSessions(t harness.T, only string) []session {
	if only == "" {
		return sessions
	}
	var chosen []session
	for name := range strings.SplitSeq(only, ",") {
		i := slices.Index(sessionNames(), name)
		if i < 0 {
			t.Fatalf("no session is called %q; there are %s", name, strings.Join(sessionNames(), ", "))
		}
		chosen = append(chosen, sessions[i])
	}
	return chosen
}

// measure gives each variant a host of its own. They run side by side, since no time is taken.
func (all bills) measure(t harness.T, s session, tasks []task) {
	var group sync.WaitGroup
	var mu sync.Mutex
	want := len(all) + len(variants)*len(routes)
	for _, v := range variants {
		group.Go(func() {
			workload.Scoped(t, func(t harness.T) {
				for route, mean := range v.play(t, s, tasks) {
					mu.Lock()
					all[run{s.name, v.name, route}] = mean
					mu.Unlock()
				}
			})
		})
	}
	group.Wait()
	if len(all) < want {
		t.Fatalf("the session %q did not finish", s.name)
	}
}
