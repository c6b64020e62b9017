package entry

import (
	"cmp"
	"slices"
	"strings"

	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

// layout is how much of a selection its text shows.
type layout struct {
	delivery events.Delivery
	// cards is how many cards get a line.
	cards int
	// whole puts definitions and guidance in the text. Otherwise the next note brings them.
	whole bool
}

func (s *selection) write(layout layout) string {
	lines := slices.Clone(s.obstacles)
	for _, card := range s.cards[:layout.cards] {
		about := card.Summary
		switch {
		case card.Status != Loaded:
		case layout.delivery == events.Inline && layout.whole:
			about = visibility.InlineDefinition(s.view.Catalog.Get(card.Name))
		case len(s.loading) > 1:
			// Its definition comes with the same request, and a summary of just one would mark that as the best.
			about = ""
		}
		lines = append(lines, strings.TrimSpace(text.Name(cmp.Or(card.Ref, card.Name))+" ["+string(card.Status)+"] "+about))
	}
	if closing := append(s.advice(layout), s.remarks...); len(closing) > 0 {
		lines = append(lines, strings.Join(closing, " "))
	}
	if _, guidance := s.view.UnreadGuidance(s.loading); guidance != "" && layout.whole {
		lines = append(lines, "", guidance)
	}
	return strings.Join(lines, "\n")
}

// advice says what the model can do with each kind of card.
func (s *selection) advice(layout layout) []string {
	var advice []string
	count := func(cards []Card, status Status) int {
		return len(slices.DeleteFunc(slices.Clone(cards), func(card Card) bool { return card.Status != status }))
	}
	if unlisted := count(s.cards[layout.cards:], Loaded); unlisted > 0 {
		advice = append(advice, s.view.Say(text.MoreLoaded, unlisted))
	}
	if unlisted := count(s.cards[layout.cards:], Candidate); unlisted > 0 {
		advice = append(advice, s.view.Say(text.MoreCandidates, unlisted))
	}
	if len(s.loading) > 0 {
		advice = append(advice, s.view.Say(text.NowLoaded, s.view.HowToCall(layout.delivery)))
		if layout.delivery == events.Inline && !layout.whole {
			advice = append(advice, s.view.Say(text.DefinitionsFollow))
		}
	}
	for _, how := range []events.Delivery{events.Native, events.Inline} {
		had := slices.DeleteFunc(slices.Clone(s.had), func(name string) bool { return s.view.IsInline(name) != (how == events.Inline) })
		if len(had) > 0 {
			advice = append(advice, s.view.Say(text.AlreadyHave, text.Names(had, listBytes), s.view.HowToCall(how)))
		}
	}
	if count(s.cards[:layout.cards], Candidate) > 0 {
		advice = append(advice, s.view.Say(text.LoadCandidate))
	}
	return advice
}
