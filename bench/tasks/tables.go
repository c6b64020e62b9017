package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"dsh-tool-search/bench/report"
	"dsh-tool-search/test/harness"
)

type block struct{ name, text string }

func (b *benchmark) figures() []block {
	var origins []string
	for _, users := range b.users {
		origins = append(origins, fmt.Sprintf("%d tasks on %s", len(users[0].set.Tasks), users[0].set.Origin))
	}
	blocks := []block{
		{"tasks", "Measured with " + strings.Join(origins, ", and ") + ".\n"},
		{"round-trips", b.roundTripTable(b.users)},
		{"bill", b.billTable(b.users)},
	}
	if slices.Contains(b.sizes, allTools) {
		blocks = append(blocks, block{"all-tools", b.allToolsTable()})
	}
	return append(blocks, block{"goals", b.goals()})
}

// labels are the cells that name a setting.
func (at setting) labels() []string {
	labels := []string{strconv.Itoa(at.size), "first-time"}
	if at.size == allTools {
		labels[0] = "all"
	}
	if at.returning {
		labels[1] = "returning"
	}
	if at.route != "" {
		labels = append(labels, routeNames[at.route])
	}
	return labels
}

var routeNames = map[string]string{harness.Flash: "Flash", harness.Pro: "Pro"}

func (b *benchmark) settings(routes ...string) []setting {
	var all []setting
	for _, size := range b.sizes {
		for _, returning := range []bool{false, true} {
			for _, route := range routes {
				all = append(all, setting{size, returning, route})
			}
		}
	}
	return all
}

// searchers are the variants that have to look for tools.
func (b *benchmark) searchers() []*variant { return b.variants[1 : len(b.variants)-1] }

// cells continues a row with a cell for each variant.
func cells(start []string, variants []*variant, cell func(*variant) string) []string {
	for _, v := range variants {
		start = append(start, cell(v))
	}
	return start
}

func nameOf(v *variant) string { return v.name }

func (b *benchmark) roundTripTable(sets [][]*user) string {
	table := report.NewTable(cells([]string{"Tools", "User"}, b.searchers(), nameOf)...)
	for _, at := range b.settings("") {
		table.Row(cells(at.labels(), b.searchers(), func(v *variant) string {
			cell := fmt.Sprintf("%.2f", b.mean(sets, v, at, roundTrips))
			if failed := b.mean(sets, v, at, failures); failed > 0 {
				cell += fmt.Sprintf(" (%.1f%% failed)", failed)
			}
			return cell
		})...)
	}
	return table.String()
}

func (b *benchmark) billTable(sets [][]*user) string {
	table := report.NewTable(cells([]string{"Tools", "User", "Model"}, b.variants, nameOf)...)
	for _, at := range b.settings(routes...) {
		table.Row(cells(at.labels(), b.variants, func(v *variant) string {
			return fmt.Sprintf("%.1f / %.1f", b.mean(sets, v, at, coldBill)/1000, b.mean(sets, v, at, warmBill)/1000)
		})...)
	}
	return table.String()
}

func (b *benchmark) allToolsTable() string {
	table := report.NewTable(cells([]string{"With all tools"}, b.searchers(), nameOf)...)
	row := func(what string, cell func(*variant) string) {
		table.Row(cells([]string{what}, b.searchers(), cell)...)
	}
	firstTime := setting{size: allTools}
	for _, users := range b.users {
		u, set := withAllTools(users), [][]*user{users}
		row(u.set.Name+": tasks ready after the first response; definitions loaded", func(v *variant) string {
			return fmt.Sprintf("%.0f%%; %.1f KB", b.mean(set, v, firstTime, readiness), b.mean(set, v, firstTime, loadedKB))
		})
		if !math.IsNaN(b.mean(set, current, firstTime, needlessLoads)) {
			row(u.set.Name+": messages that need no tool and load one", func(v *variant) string {
				return fmt.Sprintf("%.1f%%", b.mean(set, v, firstTime, needlessLoads))
			})
		}
		row(fmt.Sprintf("%s: bytes that %d tools add to the first request, Flash / Pro", u.set.Name, len(u.tools)), func(v *variant) string {
			added := func(route string) int {
				return b.recording(u.greeting, v, route).requests[0].bytes - b.recording(u.greeting, floor, route).requests[0].bytes
			}
			return fmt.Sprintf("%d / %d", added(harness.Flash), added(harness.Pro))
		})
	}
	row("Extra round trips of a recurring task, from its fifth time", func(v *variant) string {
		return fmt.Sprintf("%.2f", b.mean(b.users, v, setting{size: allTools, returning: true}, recurringRoundTrips))
	})
	row(fmt.Sprintf("A %d-step session's bill, in times the floor's, Flash / Pro", longSteps), func(v *variant) string {
		ratio := func(route string) float64 { return b.longBill(v, route) / b.longBill(floor, route) }
		return fmt.Sprintf("%.2f / %.2f", ratio(harness.Flash), ratio(harness.Pro))
	})
	return table.String()
}

// goals judges each goal by its worst row.
func (b *benchmark) goals() string {
	table := report.NewTable("Goal", "At most", "Worst", "Where", "Rows that meet it")
	bills := map[string]measure{"cold": coldBill, "warm": warmBill}
	judge := func(goal string, limit float64, peer *variant, settings []setting, measures map[string]measure) {
		worst, where, met := 0.0, "", 0
		for _, at := range settings {
			worstHere := 0.0
			for name, read := range measures {
				ratio := b.mean(b.users, current, at, read) / b.mean(b.users, peer, at, read)
				if worstHere = max(worstHere, ratio); ratio > worst {
					worst, where = ratio, strings.TrimSuffix("tools: "+strings.Join(append(at.labels(), name), ", "), ", ")
				}
			}
			// The ids of calls differ in length between hosts, which moves the fourth digit.
			if worstHere < limit+0.001 {
				met++
			}
		}
		table.Row(goal, fmt.Sprintf("%.2f", limit), fmt.Sprintf("%.3f", worst), where, fmt.Sprintf("%d of %d", met, len(settings)))
	}
	returning := func(settings []setting) []setting {
		return slices.DeleteFunc(settings, func(at setting) bool { return !at.returning })
	}
	judge("The bill / no plugin's", 1, noPlugin, b.settings(routes...), bills)
	judge("A returning user's bill / the floor's", 1.05, floor, returning(b.settings(routes...)), bills)
	judge("A returning user's extra round trips / the older design's", 0.5, older, returning(b.settings("")), map[string]measure{"": roundTrips})
	return table.String()
}

// printDetail is for finding the cause of a figure.
func (b *benchmark) printDetail() {
	for _, users := range b.users {
		set := [][]*user{users}
		fmt.Printf("## %s\n\n%s\n%s\n", users[0].set.Name, b.roundTripTable(set), b.billTable(set))
		table := report.NewTable("Tools", "User", "Model", "Message", "Recurs", "Extra round trips", "Bytes loaded",
			"Warm, above the floor: uncached, cached, output", "Missed at first")
		for _, at := range b.settings(routes...) {
			floors := b.outcomes(users, floor, at)
			for i, o := range b.outcomes(users, current, at) {
				least := floors[i].warm
				table.Row(append(at.labels(), fmt.Sprintf("%.40q", o.tasks[0].Message), fmt.Sprint(o.recurs), fmt.Sprint(o.detours), fmt.Sprint(o.loadedBytes),
					fmt.Sprintf("%.0f, %.0f, %.0f", o.warm.uncached-least.uncached, o.warm.cached-least.cached, o.warm.output-least.output),
					strings.Join(o.missed, " "))...)
			}
		}
		fmt.Println(table)
	}
}
