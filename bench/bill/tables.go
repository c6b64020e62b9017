package main

import (
	"fmt"
	"slices"

	"dsh-tool-search/bench/report"
	"dsh-tool-search/test/harness"
)

// A tariff is a route, with how many cached tokens cost as much as one uncached.
type tariff struct {
	name, route string
	discount    float64
}

var (
	flash   = tariff{"Flash, 1/50", harness.Flash, 50}
	pro     = tariff{"Pro, 1/50", harness.Pro, 50}
	tariffs = []tariff{flash, pro, {"Pro, 1/30", harness.Pro, 30}}
)

func (all bills) tokens(s session, v variant, at tariff) float64 {
	return all[run{s.name, v.name, at.route}].tokens(at.discount)
}

func (all bills) ratio(s session, v, to variant, at tariff) float64 {
	return all.tokens(s, v, at) / all.tokens(s, to, at)
}

func (all bills) table(chosen []session) string {
	heading := []string{"Session", "Route"}
	for _, v := range variants {
		heading = append(heading, v.name)
	}
	table := report.NewTable(append(heading, "Default / floor")...)
	for _, s := range chosen {
		title := s.title
		for _, at := range tariffs {
			cells := []string{title, at.name}
			for _, v := range variants {
				cells = append(cells, fmt.Sprintf("%.1f", all.tokens(s, v, at)/1000))
			}
			table.Row(append(cells, fmt.Sprintf("%.3f", all.ratio(s, byDefault, floor, at)))...)
			title = ""
		}
	}
	return table.String()
}

func (all bills) targets(chosen []session) string {
	targets := report.NewTargets()
	if slices.Contains(chosen, standard) {
		targets.AtMost("Default / floor: "+flash.name, "%.3f", 1.08, all.ratio(standard, byDefault, floor, flash))
		targets.AtMost("Default / floor: "+pro.name, "%.3f", 1.10, all.ratio(standard, byDefault, floor, pro))
		targets.AtLeast("Five declared per search / default: "+pro.name, "%.3f", 1.85, all.ratio(standard, older, byDefault, pro))
	}
	for _, s := range chosen {
		worst := 0.0
		for _, at := range tariffs {
			worst = max(worst, all.ratio(s, byDefault, native, at))
		}
		targets.AtMost("Default / native, on the worst route: "+s.title, "%.3f", 1.02, worst)
	}
	if slices.Contains(chosen, fewTools) {
		for _, at := range tariffs {
			targets.AtMost("Default / no plugin, with 10 extra tools: "+at.name, "%.3f", 1.05, all.ratio(fewTools, byDefault, noPlugin, at))
		}
	}
	return targets.String()
}

// causes splits what the default costs beyond the floor, in tokens.
func (all bills) causes(chosen []session) string {
	heading := []string{"Flash / Pro, both at 1/50"}
	for _, s := range chosen {
		heading = append(heading, s.title)
	}
	table := report.NewTable(heading...)
	row := func(name string, tokens func(bill, float64) float64) {
		cells := []string{name}
		for _, s := range chosen {
			excess := func(at tariff) float64 {
				return tokens(all[run{s.name, byDefault.name, at.route}].plus(all[run{s.name, floor.name, at.route}], -1), at.discount)
			}
			cells = append(cells, fmt.Sprintf("%d / %d", int(excess(flash)), int(excess(pro))))
		}
		table.Row(cells...)
	}
	for c, name := range causeNames {
		row(name, func(b bill, discount float64) float64 { return b[c].tokens(discount) })
	}
	row("**In all**", bill.tokens)
	return table.String()
}
