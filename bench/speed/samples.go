package main

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"dsh-tool-search/bench/report"
)

const megabyte = 1 << 20

// samples are the readings of one size of catalog, by what was measured.
type samples map[string][]float64

func (s samples) add(what string, readings ...float64) { s[what] = append(s[what], readings...) }

func (s samples) time(what string, action func()) { s.add(what, timed(action)) }

func (s samples) median(what string) float64 { return median(s[what]) }

// extra is the median difference between readings that were taken in turns.
func (s samples) extra(what, base string) float64 {
	differences := slices.Clone(s[what])
	for i := range differences {
		differences[i] -= s[base][i]
	}
	return median(differences)
}

func median(readings []float64) float64 {
	sorted := slices.Sorted(slices.Values(readings))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func timed(action func()) float64 {
	start := time.Now()
	action()
	return milliseconds(time.Since(start))
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// figure prints about three significant digits.
func figure(value float64) string {
	decimals := 0
	for bound := 100.0; decimals < 3 && max(value, -value) < bound; bound /= 10 {
		decimals++
	}
	return strconv.FormatFloat(value, 'f', decimals, 64)
}

// bySize holds a section's samples for each number of tools.
type bySize map[int]samples

func (all bySize) table(corner string, sizes []int, rows ...string) string {
	heading := []string{corner}
	for _, size := range sizes {
		heading = append(heading, fmt.Sprint(size, " tools"))
	}
	table := report.NewTable(heading...)
	for _, row := range rows {
		cells := []string{row}
		for _, size := range sizes {
			if len(all[size][row]) == 0 {
				cells = append(cells, "not run")
			} else {
				cells = append(cells, figure(all[size].median(row)))
			}
		}
		table.Row(cells...)
	}
	return table.String() + "\n"
}

func (all bySize) scaling(row string) float64 {
	return all[largest].median(row) / all[large].median(row)
}

// judgeScaling adds the targets for ten times the tools, if both sizes were measured.
func (all bySize) judgeScaling(targets report.Targets, memory string, times ...string) {
	if all[large] == nil || all[largest] == nil {
		return
	}
	for _, row := range append(times, memory) {
		targets.AtMost("From 5,000 to 50,000 tools: "+row, "%.1f×", 12, all.scaling(row))
	}
	targets.AtMost("At 50,000 tools: "+memory, "%.0f", 400, all[largest].median(memory))
}

// inTurns runs the contenders once a round, and starts each round with another.
func inTurns(rounds int, contenders ...func()) {
	for round := range rounds {
		for i := range contenders {
			contenders[(round+i)%len(contenders)]()
		}
	}
}
