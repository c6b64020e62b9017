package main

import (
	"slices"

	"dsh-tool-search/test/harness"
)

var routes = []string{harness.Flash, harness.Pro}

// A setting is one row of the figures.
type setting struct {
	size      int
	returning bool
	route     string
}

// An outcome is one session as it counts in a setting.
type outcome struct {
	*session
	*recording
	cold, warm bill
}

// outcomes prices the sessions of one set's users in order, so that each meets the cache that the earlier ones left.
func (b *benchmark) outcomes(users []*user, v *variant, at setting) []outcome {
	var all []outcome
	for _, u := range users {
		if u.size != at.size {
			continue
		}
		histories := [][]*session{u.firstTime}
		if at.returning {
			histories = u.workspaces
		}
		for _, history := range histories {
			warm := cache{}
			warm.price(b.recording(u.greeting, v, at.route).requests, at.route)
			for _, s := range history {
				r := b.recording(s, v, at.route)
				if v == floor {
					// It is a floor only if its tool list, which differs with each task, is never new to the provider.
					warm.price(r.requests, at.route)
				}
				o := outcome{s, r, cache{}.price(r.requests, at.route), warm.price(r.requests, at.route)}
				if !at.returning || s.round >= settledRound {
					all = append(all, o)
				}
			}
		}
	}
	return all
}

// A measure reads one figure from a session, and says whether that session counts towards it.
type measure func(outcome) (value float64, counts bool)

func (o outcome) needsTools() bool { return len(o.needs()) > 0 }

func coldBill(o outcome) (float64, bool)   { return o.cold.total(), true }
func warmBill(o outcome) (float64, bool)   { return o.warm.total(), true }
func roundTrips(o outcome) (float64, bool) { return float64(o.detours), o.needsTools() }
func failures(o outcome) (float64, bool)   { return 100 * float64(o.failed), o.needsTools() }
func readiness(o outcome) (float64, bool)  { return percent(o.ready), o.needsTools() }
func loadedKB(o outcome) (float64, bool)   { return float64(o.loadedBytes) / 1000, o.needsTools() }

func needlessLoads(o outcome) (float64, bool)       { return percent(o.loadedBytes > 0), !o.needsTools() }
func recurringRoundTrips(o outcome) (float64, bool) { return float64(o.detours), o.recurs }

func percent(holds bool) float64 {
	if holds {
		return 100
	}
	return 0
}

// mean gives each set the same weight. A setting without a route stands for both.
func (b *benchmark) mean(sets [][]*user, v *variant, at setting, read measure) float64 {
	var means []float64
	for _, users := range sets {
		for _, route := range routes {
			if at.route != "" && at.route != route {
				continue
			}
			var values []float64
			for _, o := range b.outcomes(users, v, setting{at.size, at.returning, route}) {
				if value, counts := read(o); counts {
					values = append(values, value)
				}
			}
			if len(values) > 0 {
				means = append(means, average(values))
			}
		}
	}
	return average(means)
}

func average(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}

func withAllTools(users []*user) *user {
	return users[slices.IndexFunc(users, func(u *user) bool { return u.size == allTools })]
}

// longBill is the mean cost of the long sessions, which start cold.
func (b *benchmark) longBill(v *variant, route string) float64 {
	var bills []float64
	for _, users := range b.users {
		bills = append(bills, cache{}.price(b.recording(withAllTools(users).long, v, route).requests, route).total())
	}
	return average(bills)
}
