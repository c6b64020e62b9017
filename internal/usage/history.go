package usage

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

const (
	// Version is that of the stored format, which docs/protocol.md describes.
	Version = 1
	// Days is how long the totals are kept.
	Days = 30
	// toolsPerDay bounds the store. The least called tools go first.
	toolsPerDay = 200
)

// Totals are what one turn or one day came to. They hold only names and counts.
type Totals struct {
	Requests int `json:"requests"`
	Detours  int `json:"detours"`
	// Saving is in uncached input tokens, and negative for a loss.
	Saving int `json:"saving"`
	// Calls counts the calls of each tool that is not one of DSH's own.
	Calls map[string]int `json:"calls,omitempty"`
}

// History is the stored totals of the latest days.
type History struct {
	Version int `json:"version"`
	// Days are by the user's local date, such as 2027-01-31.
	Days map[string]Totals `json:"days"`
}

// Plus returns the sum of two totals.
func (t Totals) Plus(other Totals) Totals {
	calls := map[string]int{}
	maps.Copy(calls, t.Calls)
	for name, count := range other.Calls {
		calls[name] += count
	}
	return Totals{t.Requests + other.Requests, t.Detours + other.Detours, t.Saving + other.Saving, calls}
}

// MostCalled returns the called tools, most calls first.
func (t Totals) MostCalled() []string {
	return slices.SortedFunc(maps.Keys(t.Calls), func(a, b string) int { return cmp.Or(t.Calls[b]-t.Calls[a], cmp.Compare(a, b)) })
}

// With returns the history with a turn added to a date, and without the days that are too old by then.
func (h History) With(today string, turn Totals) History {
	sum := h.Days[today].Plus(turn)
	for _, name := range sum.MostCalled()[min(len(sum.Calls), toolsPerDay):] {
		delete(sum.Calls, name)
	}
	next := History{Version, map[string]Totals{today: sum}}
	for _, date := range Dates(today) {
		if totals, has := h.Days[date]; has && date != today {
			next.Days[date] = totals
		}
	}
	return next
}

// Dates returns the dates that are kept, oldest first and ending with today.
func Dates(today string) []string {
	last, err := time.Parse(time.DateOnly, today)
	if err != nil {
		return nil
	}
	dates := make([]string, Days)
	for i := range dates {
		dates[i] = last.AddDate(0, 0, i+1-Days).Format(time.DateOnly)
	}
	return dates
}
