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

// reportedFaults is how many wrong names or arguments one refusal explains.
const reportedFaults = 8

func load(view *visibility.View, args *arguments) Answer {
	wanted := args.words("names")
	if len(wanted) == 0 {
		wanted = args.words("name")
	}
	switch {
	case args.wrong != nil:
		return *args.wrong
	case len(wanted) == 0:
		return args.invalid(text.MissingArgument, "names")
	case len(wanted) > maxPage:
		return args.invalid(text.TooManyNames, len(wanted), maxPage)
	}
	s := &selection{view: view}
	var refusals []*visibility.Refusal
	for _, name := range wanted {
		card, refused := cardFor(view, name)
		if refused != nil {
			if refusals = append(refusals, refused); len(refusals) == reportedFaults {
				break
			}
		} else if !slices.Contains(s.cards, card) {
			s.cards = append(s.cards, card)
		}
	}
	if len(refusals) > 0 {
		return refuseAll(view, refusals)
	}
	if refused := overBudget(view, s.withStatus(Loaded)); refused != nil {
		return Answer{Refusal: refused}
	}
	return s.commit(!s.fits(false, MaxResultBytes))
}

func refuseAll(view *visibility.View, refusals []*visibility.Refusal) Answer {
	var lines []string
	for _, refused := range refusals {
		lines = append(lines, refused.Text)
	}
	lines = append(lines, view.Say(text.NothingLoaded))
	return Answer{Refusal: &visibility.Refusal{Code: refusals[0].Code, Text: strings.Join(lines, "\n")}}
}

// cardFor resolves one name or ref.
func cardFor(view *visibility.View, wanted string) (Card, *visibility.Refusal) {
	name, revision := wanted, ""
	if at := strings.LastIndex(wanted, "@"); at > 0 && view.Catalog.Get(wanted) == nil {
		name, revision = wanted[:at], wanted[at+1:]
	}
	if names.IsEntry(name) {
		return protected(view, name)
	}
	tool, refused := findTool(view, name)
	if refused == nil {
		refused = obstacleTo(view, tool, revision)
	}
	switch {
	case refused != nil:
		return Card{}, refused
	case view.InBaseline(tool.Name):
		return protected(view, tool.Name)
	case needsLoad(view, tool):
		return Card{Name: tool.Name, Status: Loaded}, nil
	}
	return Card{Name: tool.Name, Status: AlreadyLoaded}, nil
}

func obstacleTo(view *visibility.View, tool *catalog.Tool, revision string) *visibility.Refusal {
	switch {
	case revision != "" && revision != tool.Revision():
		return view.Refuse(events.StaleCandidate, text.StaleRef, tool.Name, visibility.LoadCall(ref(tool)))
	case tool.Unusable && !view.InBaseline(tool.Name):
		return unusable(view, tool.Name)
	case view.Outdated(tool) && !needsLoad(view, tool):
		return view.Refuse(events.CompactionRequired, text.ChangedSinceDeclared, tool.Name)
	}
	return nil
}

func protected(view *visibility.View, name string) (Card, *visibility.Refusal) {
	if !view.Settings.TolerantLoadProtected {
		return Card{}, view.Refuse(events.InvalidArgs, text.Protected, name)
	}
	return Card{Name: name, Status: AlreadyLoaded}, nil
}
