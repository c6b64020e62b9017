// Package walk_test takes seeded random walks through the installed plugin, on the real host and the
// imitated later ones. It knows nothing of the plugin's insides: it judges by what the model is sent,
// what ran, and what the host printed.
//
// A walk is a series of actions (actions_test.go), many of which are turns in which the model makes
// random calls (model_test.go). Each session notes what its model has been promised (session_test.go),
// and every request is checked against that (checks_test.go, cache_test.go), as is every call
// (calls_test.go). The faults that it puts up with for now are in known_faults_test.go.
package walk_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"dsh-tool-search/test/harness"
)

const realHost = "0.2.1"

var (
	seeds  = flag.String("seeds", "1", "the seeds to walk, separated by spaces")
	length = flag.Int("length", len(newDeck()), "the number of actions in each walk")
	hosts  = flag.String("hosts", realHost+" 0.2.2 0.2.3", "the host generations to walk on, separated by spaces")
)

func TestMain(m *testing.M) {
	m.Run()
	harness.RemoveScratch()
}

func TestWalk(t *testing.T) {
	generations := strings.Fields(*hosts)
	if os.Getenv("DSH_GENERATION") != "" || os.Getenv("DSH_BIN") != "" {
		// The harness starts the chosen host in the real one's place.
		generations = []string{realHost}
	}
	for field := range strings.FieldsSeq(*seeds) {
		seed, err := strconv.ParseUint(field, 10, 64)
		if err != nil {
			t.Fatalf("-seeds: %v", err)
		}
		for _, generation := range generations {
			t.Run(generation+"/"+field, func(t *testing.T) {
				t.Parallel()
				start(t, generation, seed).take(*length)
			})
		}
	}
}

// A walk is one host, with everything that has been done to it.
type walk struct {
	t      *testing.T
	random *rand.Rand
	host   *harness.Host
	// laterHost is set where the host chooses the order and wording of declarations itself.
	laterHost bool

	catalog  catalog
	settings settings
	sessions []*session
	// sessionsMade and callsMade number the sessions and the calls.
	sessionsMade, callsMade int
	// calls and policy are those of the turn under way.
	calls  []call
	policy harness.Policy

	sidecarKills int
	// sidecarServed is set once the present sidecar has had a request to plan.
	sidecarServed bool

	actionsTaken int
	trail        []string
	// tally counts what the walk has met, which -v prints.
	tally map[string]int
}

func start(t *testing.T, generation string, seed uint64) *walk {
	// Each generation takes another path from the same seed.
	stream := uint64(generation[len(generation)-1])
	w := &walk{t: t, random: rand.New(rand.NewPCG(seed, stream)), catalog: newCatalog(), tally: map[string]int{}}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("seed %d on %s, after these actions:\n%s\nTo repeat it:\n  make test-walk SEEDS=%d HOSTS=%s LENGTH=%d",
				seed, generation, strings.Join(w.trail, "\n"), seed, generation, w.actionsTaken)
		}
	})
	options := harness.Options{AutoCompact: true, Config: w.settings.config(), Tools: w.catalog.tools(), Sections: instructions()}
	if generation != realHost {
		options.Generation = generation
	}
	w.host = harness.Start(t, options)
	w.laterHost = w.host.Generation() != realHost
	w.newSession(nil)
	return w
}

// take deals the actions like cards, so that even a short walk meets every kind.
func (w *walk) take(length int) {
	var deck []action
	for w.actionsTaken < length {
		if len(deck) == 0 {
			deck = newDeck()
			w.random.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		}
		next, s := deck[0], pick(w, w.sessions)
		deck = deck[1:]
		w.actionsTaken++
		w.trail = append(w.trail, fmt.Sprintf("%3d. %s: %s", w.actionsTaken, s.name, next.name))
		next.do(w, s)
		w.settle()
		w.checkStderr()
	}
	for _, what := range slices.Sorted(maps.Keys(w.tally)) {
		w.t.Logf("%5d  %s", w.tally[what], what)
	}
}

// note adds a detail to the last action of the trail.
func (w *walk) note(format string, args ...any) {
	w.trail = append(w.trail, "       "+fmt.Sprintf(format, args...))
}

func (w *walk) oneIn(n int) bool { return w.random.IntN(n) == 0 }

func pick[E any](w *walk, from []E) E { return from[w.random.IntN(len(from))] }
