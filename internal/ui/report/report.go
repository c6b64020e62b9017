// Package report writes the answer to the /tools command.
package report

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/entry"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

// These keep a report to a screen or two for any catalog.
const (
	listBytes         = 1200
	categoryListBytes = 90
	nameBytes         = 100
	mostCategories    = 30
	mostBreaches      = 5
	indent            = "  "
)

type writer struct {
	*visibility.View
	lines []string
}

// Of describes an agent's tools. Faults come first, since the host shows one line until it is clicked.
func Of(view *visibility.View) string {
	w := &writer{View: view}
	aside := view.Aside()
	w.faults(aside)
	switch {
	case aside == nil:
		w.tools(entry.StateOf(view))
	case aside.Reason == visibility.TooFew:
		w.say(text.ReportTooFew, len(view.Catalog.Tools), view.HideableBytes(), view.Settings.HideAbove)
	case aside.Reason == visibility.InCodeMode:
		w.say(text.ReportAside, len(view.Catalog.Tools))
		w.say(text.ReportCodeMode)
	default:
		w.say(text.ReportAside, len(view.Catalog.Tools))
	}
	return strings.Join(w.lines, "\n")
}

func (w *writer) say(phrase text.Phrase, args ...any) {
	w.lines = append(w.lines, phrase.In(w.Settings.Language, args...))
}

func (w *writer) heading(phrase text.Phrase, args ...any) {
	w.lines = append(w.lines, "")
	w.say(phrase, args...)
}

func (w *writer) item(line string) { w.lines = append(w.lines, indent+line) }

func (w *writer) faults(aside *visibility.Aside) {
	if aside != nil && aside.Fault != "" {
		w.say(text.ReportFault, aside.Fault)
	}
	for _, server := range w.ServersInTrouble() {
		w.say(text.ReportFault, w.ServerTrouble(server))
	}
	if withdrawn := w.WithdrawnTools(); len(withdrawn) > 0 {
		w.say(text.ReportFault, w.Say(text.ReportWithdrawn, text.Names(withdrawn, listBytes)))
	}
	if pins := w.Catalog.Unmatched(slices.Concat(w.Settings.AlwaysVisible, w.Settings.FrameworkRetained)); len(pins) > 0 {
		w.say(text.ReportUnmatchedPins, text.Names(pins, listBytes))
	}
	breaches := w.Breaches()
	for _, breach := range breaches[:min(len(breaches), mostBreaches)] {
		w.say(text.ReportFault, breach)
	}
	if len(breaches) > mostBreaches {
		w.item(text.ReportMore.In(w.Settings.Language, len(breaches)-mostBreaches))
	}
}

func (w *writer) tools(state *entry.State) {
	var loaded, unusable []string
	for _, tool := range w.Active() {
		loaded = append(loaded, w.describeLoad(tool.Name))
	}
	for _, tool := range w.Catalog.Tools {
		if tool.Unusable && !w.InBaseline(tool.Name) {
			unusable = append(unusable, tool.Name)
		}
	}
	visible := w.Visible()
	w.say(text.ReportCounts, len(w.Catalog.Tools), len(visible), len(loaded), w.HiddenCount())
	w.saving()
	w.list(text.ReportLoaded, loaded)
	w.misses()
	w.learned()
	w.list(text.ReportChanged, state.Changed)
	w.list(text.ReportDropped, state.Dropped)
	w.list(text.ReportVisible, visible)
	w.hidden()
	w.list(text.ReportUnusable, unusable)
	w.budgets(state)
}

// describeLoad names a loaded tool, with how it is called and why it was loaded where those are not the usual.
func (w *writer) describeLoad(name string) string {
	var remarks []string
	if w.IsInline(name) {
		remarks = append(remarks, w.Say(text.ReportInline))
	}
	if load, _ := w.LoadOf(name); load.Cause == events.WasNamed {
		remarks = append(remarks, w.Say(text.ReportNamed))
	}
	if len(remarks) == 0 {
		return name
	}
	return name + " (" + strings.Join(remarks, ", ") + ")"
}

func (w *writer) list(title text.Phrase, names []string) {
	if len(names) > 0 {
		w.heading(title, len(names))
		w.item(w.join(names, listBytes))
	}
}

func (w *writer) hidden() {
	categories := visibility.HiddenCategories(w.Catalog, w.Hidden)
	if len(categories) == 0 {
		return
	}
	w.heading(text.ReportHidden, w.HiddenCount())
	visibility.SortLargestFirst(categories)
	shown := categories[:min(len(categories), mostCategories)]
	// A few categories can each have more room.
	room := max(categoryListBytes, listBytes/len(shown))
	for _, category := range shown {
		w.item(category.Line([]string{w.join(category.ShortNames(), room)}))
	}
	if len(categories) > len(shown) {
		w.item(text.ReportMoreCategories.In(w.Settings.Language, len(categories)-len(shown)))
	}
}

// join lists names until it has used its room, and counts the rest.
func (w *writer) join(names []string, room int) string {
	var shown []string
	for _, name := range names {
		if room <= 0 {
			return strings.Join(shown, ", ") + " " + text.ReportMore.In(w.Settings.Language, len(names)-len(shown))
		}
		name = text.OneLine(text.Clip(name, nameBytes))
		shown = append(shown, name)
		room -= len(name) + len(", ")
	}
	return strings.Join(shown, ", ")
}

func (w *writer) budgets(state *entry.State) {
	budgets := gjson.ParseBytes(state.Budgets)
	if len(budgets.Map()) == 0 {
		w.heading(text.ReportNoBudgets)
		return
	}
	w.heading(text.ReportBudgets)
	used := map[string]int{"maxActiveTools": len(w.Active()), "maxActiveSchemaBytes": state.SchemaBytes}
	for key, limit := range budgets.ForEach {
		if amount, counted := used[key.Str]; counted {
			w.item(text.ReportBudgetUsed.In(w.Settings.Language, key.Str, amount, limit.Int()))
		} else {
			w.item(key.Str + ": " + limit.Raw)
		}
	}
}
