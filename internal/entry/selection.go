package entry

import (
	"slices"
	"strings"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

// loopDetours is how many steps in a row may look for tools in vain before the model is told to stop.
const loopDetours = 2

// selection is the result of a search or a load in the making.
type selection struct {
	view  *visibility.View
	cards []Card
	// loading names the cards that this call loads, and had those that were asked for and are callable already.
	loading, had []string
	// obstacles open the text, and remarks close it.
	obstacles, remarks []string
}

func (s *selection) has(name string) bool {
	return slices.ContainsFunc(s.cards, func(card Card) bool { return card.Name == name })
}

// needsLoad reports whether loading a tool would give the model something new.
func needsLoad(view *visibility.View, tool *catalog.Tool) bool {
	return view.Hidden(tool.Name) || (view.Outdated(tool) && view.IsInline(tool.Name))
}

// take makes a tool callable, or returns why it can't be.
func (s *selection) take(tool *catalog.Tool) *visibility.Refusal {
	switch {
	case s.has(tool.Name):
		return nil
	case !needsLoad(s.view, tool):
		s.had = append(s.had, tool.Name)
		s.cards = append(s.cards, Card{Name: tool.Name, Status: AlreadyLoaded, Baseline: s.view.InBaseline(tool.Name)})
		return nil
	case s.view.Unloadable(tool):
		return unloadable(s.view, tool)
	}
	if refused := s.view.OverBudget(append(s.loading, tool.Name)); refused != nil {
		return refused
	}
	s.loading = append(s.loading, tool.Name)
	s.cards = append(s.cards, Card{Name: tool.Name, Status: Loaded, Summary: tool.Summary()})
	return nil
}

// mention names a tool, and neither loads it nor urges the model to call it.
func (s *selection) mention(tool *catalog.Tool) {
	card := Card{Name: tool.Name, Status: Candidate, Summary: tool.Summary()}
	switch {
	case s.has(tool.Name):
		return
	case !needsLoad(s.view, tool):
		card.Status, card.Baseline = AlreadyLoaded, s.view.InBaseline(tool.Name)
	case !s.view.Settings.LoadOnSearch:
		card.Ref = ref(tool)
	}
	s.cards = append(s.cards, card)
}

func ref(tool *catalog.Tool) string { return tool.Name + "@" + tool.Revision() }

func (s *selection) obstruct(obstacle string) {
	if !slices.Contains(s.obstacles, obstacle) {
		s.obstacles = append(s.obstacles, obstacle)
	}
}

func (s *selection) stillHidden() int {
	hidden := s.view.HiddenCount()
	for _, name := range s.loading {
		if s.view.Hidden(name) {
			hidden--
		}
	}
	return hidden
}

// answer writes the result in at most room bytes, if it can. The loads count only once the host has logged it.
func (s *selection) answer(room int, findings Findings) Answer {
	for _, server := range s.view.ServersInTrouble() {
		if slices.ContainsFunc(slices.Concat(s.loading, s.had), func(name string) bool { return names.Server(name) == server.Name }) {
			s.obstruct(s.view.ServerTrouble(server))
		}
	}
	if len(s.loading) == 0 && s.view.Log.Activity.DetoursInARow >= loopDetours {
		s.remarks = append(s.remarks, s.view.Say(text.StopSearching, s.view.Log.Activity.DetoursInARow+1))
	}
	// The model never reads a result inside a program, so there the next note brings the definitions and guidance.
	layout := layout{delivery: s.view.DeliveryFor(s.loading...), cards: len(s.cards), whole: !s.view.Scope.CodeMode}
	body := s.write(layout)
	for len(body) > room && (layout.whole || layout.cards > 1) {
		if !layout.whole {
			layout.cards = min(layout.cards-1, layout.cards*room/len(body)+1)
		}
		layout.whole = false
		body = s.write(layout)
	}
	findings.Tools, findings.Hidden, findings.Obstacles = s.cards, s.stillHidden(), s.obstacles
	result := answer(body, findings)
	result.Urges = len(s.loading)+len(s.had) > 0
	if len(s.loading) > 0 {
		result.Meta.Record = s.record(layout)
		result.Meta.Query = strings.Join(findings.Queries, "; ")
	}
	return result
}

func (s *selection) record(layout layout) *events.Record {
	var added []events.Added
	for _, name := range s.loading {
		inContext := layout.delivery == events.Inline && !layout.whole
		added = append(added, events.Added{Name: name, Revision: s.view.Catalog.Get(name).Revision(), Delivery: layout.delivery, InContext: inContext})
	}
	record := events.NewRecord(events.SelectionType, added, s.view.RecordedSet())
	if layout.whole {
		record.Guidance, _ = s.view.UnreadGuidance(s.loading)
	}
	return record
}
