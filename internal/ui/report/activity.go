package report

import (
	"fmt"
	"strings"

	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/usage"
)

const (
	mostCalledTools = 8
	queryBytes      = 160
)

// saving says what the plugin has done for this session, and how that is estimated.
func (w *writer) saving() {
	totals := w.Totals(w.Log.Activity.Session)
	if totals.Requests == 0 {
		return
	}
	if totals.Saving < 0 {
		w.heading(text.ReportLoss, -totals.Saving)
	} else {
		w.heading(text.ReportSaving, totals.Saving)
	}
	w.item(w.Say(text.ReportDetours, totals.Detours, totals.Requests))
	w.item(w.Say(text.ReportEstimate, -w.SparedBytes()/usage.BytesPerToken, 1/usage.CachedPrice(w.Log.Declared.Model), usage.OutputPrice))

	var called []string
	for _, name := range totals.MostCalled()[:min(len(totals.Calls), mostCalledTools)] {
		called = append(called, fmt.Sprintf("%s ×%d", text.Name(name), totals.Calls[name]))
	}
	if len(called) > 0 {
		w.heading(text.ReportMostUsed)
		w.item(strings.Join(called, ", "))
	}
}

// misses lists what the model asked for in vain.
func (w *writer) misses() {
	activity := w.Log.Activity
	if len(activity.FruitlessSearches) > 0 {
		w.heading(text.ReportFruitless, len(activity.FruitlessSearches))
	}
	for _, search := range activity.FruitlessSearches {
		w.item(text.OneLine(text.Clip(strings.Join(search.Queries, "; "), queryBytes)))
	}
	var uncalled, unusedServers []string
	for _, tool := range w.Active() {
		if activity.Session.Calls[tool.Name] == 0 {
			uncalled = append(uncalled, tool.Name)
		}
	}
	w.list(text.ReportUncalled, uncalled)
	if activity.Session.Requests > 0 {
		unusedServers = w.Catalog.ServersWithout(activity.Session.Calls)
	}
	w.list(text.ReportUnusedServers, unusedServers)
}

// learned lists the tools that new sessions in this workspace start with, and why.
func (w *writer) learned() {
	if !w.UsesHabits() || len(w.Habits.Learned) == 0 {
		return
	}
	w.heading(text.ReportLearned, len(w.Habits.Learned))
	for _, name := range w.Habits.Learned {
		w.item(w.Say(text.ReportHabit, text.Name(name), w.Habits.Uses(name), len(w.Habits.Sessions)))
	}
	w.item(w.Say(text.ReportHowToForget, text.Name(names.Short(w.Habits.Learned[0]))))
}
