package main

import (
	"slices"
	"strconv"
	"time"

	"dsh-tool-search/bench/report"
)

// samples are the readings of one table. Rows and columns stand in the order of their first reading.
type samples struct {
	rows, columns []string
	readings      map[[2]string][]float64
}

func (s *samples) add(row, column string, readings ...float64) {
	if s.readings == nil {
		s.readings = map[[2]string][]float64{}
	}
	if !slices.Contains(s.rows, row) {
		s.rows = append(s.rows, row)
	}
	if !slices.Contains(s.columns, column) {
		s.columns = append(s.columns, column)
	}
	s.readings[[2]string{row, column}] = append(s.readings[[2]string{row, column}], readings...)
}

func (s *samples) time(row, column string, action func()) { s.add(row, column, timed(action)) }

// addDifference adds a cell with the differences between the readings of two cells that were taken in turns.
func (s *samples) addDifference(row, column string, of, less [2]string) {
	for i, reading := range s.readings[of] {
		s.add(row, column, reading-s.readings[less][i])
	}
}

// String is the table of medians.
func (s *samples) String() string {
	table := report.NewTable(append([]string{"ms"}, s.columns...)...)
	for _, row := range s.rows {
		cells := []string{row}
		for _, column := range s.columns {
			cells = append(cells, median(s.readings[[2]string{row, column}]))
		}
		table.Row(cells...)
	}
	return table.String()
}

// median prints about three significant digits, or nothing if there are no readings.
func median(readings []float64) string {
	if len(readings) == 0 {
		return ""
	}
	sorted := slices.Sorted(slices.Values(readings))
	value, decimals := (sorted[(len(sorted)-1)/2]+sorted[len(sorted)/2])/2, 0
	for bound := 100.0; decimals < 2 && max(value, -value) < bound; bound /= 10 {
		decimals++
	}
	return strconv.FormatFloat(value, 'f', decimals, 64)
}

func timed(action func()) float64 {
	start := time.Now()
	action()
	return milliseconds(time.Since(start))
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// inTurns measures each contender once a round, and starts each round with another.
func inTurns(rounds int, contenders []string, measure func(contender string, round int)) {
	for round := range rounds {
		for i := range contenders {
			measure(contenders[(round+i)%len(contenders)], round)
		}
	}
}
