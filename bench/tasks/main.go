// Command tasks plays labelled tasks on the real host, with the plugin and with its alternatives, and reports
// the extra round trips and the bill. docs/benchmarks.md has the method.
package main

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/spf13/pflag"

	"dsh-tool-search/bench/report"
	"dsh-tool-search/bench/workload"
	"dsh-tool-search/test/harness"
)

func main() {
	folder := pflag.String("sets", "", "`folder` of sets, of which those with a tasks.jsonl are played; without it tools and tasks are generated")
	page := pflag.String("page", "", "the `file` whose figures are rewritten")
	release := pflag.String("release", "", "the `tarball` of release 0.1.0; without it that column is left out")
	sizes := pflag.IntSlice("sizes", []int{10, 50, 150, allTools}, "the `numbers` of tools, with 0 for all of a set's")
	detail := pflag.Bool("detail", false, "also print each set's own tables, and what this version did in each task")
	pflag.Parse()
	harness.Main(func(t harness.T) {
		sets, err := workload.TaskSets(*folder)
		workload.Check(t, err)
		b := &benchmark{sizes: *sizes, variants: []*variant{noPlugin, older, current, floor}}
		if *release != "" {
			b.variants = slices.Insert(b.variants, 2, released(*release))
		}
		for _, set := range sets {
			b.users = append(b.users, usersOf(set, *sizes))
		}
		b.playAll(t)
		if *detail {
			b.printDetail()
		}
		for _, block := range b.figures() {
			workload.Check(t, report.Publish(*page, block.name, block.text))
		}
	})
}

// A benchmark is one run.
type benchmark struct {
	sizes    []int
	variants []*variant
	// users holds each set's users.
	users [][]*user
	// recordings holds a *recording for each take.
	recordings sync.Map
}

// A take is one session, played with one variant on one route.
type take struct {
	session *session
	variant *variant
	route   string
}

func (b *benchmark) recording(s *session, v *variant, route string) *recording {
	if !v.learns && s.repeats != nil {
		s = s.repeats
	}
	if !slices.Contains(v.routes(), route) {
		route = harness.Flash
	}
	found, _ := b.recordings.Load(take{s, v, route})
	return found.(*recording)
}

// playAll gives each set, variant and route a host of its own. They run side by side, since no time is taken.
func (b *benchmark) playAll(t harness.T) {
	var jobs []func(harness.T)
	// The variant that learns has the most to play, so it starts first.
	for _, v := range append([]*variant{current}, slices.DeleteFunc(slices.Clone(b.variants), func(v *variant) bool { return v == current })...) {
		for _, users := range b.users {
			for _, route := range v.routes() {
				jobs = append(jobs, func(t harness.T) {
					start := time.Now()
					newStage(t, v, route, &b.recordings).playUsers(users)
					fmt.Fprintf(os.Stderr, "played %s on %s with %s in %.0f s\n", users[0].set.Name, route, v.name, time.Since(start).Seconds())
				})
			}
		}
	}
	var group sync.WaitGroup
	cores, finished := make(chan struct{}, runtime.NumCPU()), make([]bool, len(jobs))
	for i, job := range jobs {
		cores <- struct{}{}
		group.Go(func() {
			defer func() { <-cores }()
			workload.Scoped(t, job)
			finished[i] = true
		})
	}
	group.Wait()
	if slices.Contains(finished, false) {
		t.Fatalf("some sessions did not finish")
	}
}
