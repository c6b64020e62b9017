package entry

import (
	"slices"
	"strings"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

// longestInlineBytes leaves a result room for its other lines.
const longestInlineBytes = MaxResultBytes - 1500

// selection is a result in the making: some cards, of which those marked Loaded are new.
type selection struct {
	view            *visibility.View
	query, category string
	cards           []Card
	// weak names the cards that only came near, and that the model isn't urged to call.
	weak []string
	// notes close the text.
	notes     []string
	unmatched []string
}

// needsLoad reports whether loading a tool would give the model something new.
func needsLoad(view *visibility.View, tool *catalog.Tool) bool {
	return view.Hidden(tool.Name) || (view.Outdated(tool) && view.IsInline(tool.Name))
}

func (s *selection) withStatus(status Status) []string {
	var names []string
	for _, card := range s.cards {
		if card.Status == status {
			names = append(names, card.Name)
		}
	}
	return names
}

// overBudget returns the refusal for loading these tools, or nil.
func overBudget(view *visibility.View, loading []string) *visibility.Refusal {
	count, size := 0, 0
	for _, tool := range view.Active() {
		if !slices.Contains(loading, tool.Name) {
			count, size = count+1, size+tool.Size()
		}
	}
	for _, name := range loading {
		count, size = count+1, size+view.Catalog.Get(name).Size()
	}
	budgets := view.Settings.Budgets
	guidance, fewer := 0, text.LoadFewer
	if budgets.MaxSkillBytesPerLoad > 0 {
		guidance = len(view.GuidanceFor(loading))
	}
	if len(loading) == 1 {
		fewer = text.FindAnother
	}
	for _, budget := range []struct {
		key         string
		limit, need int
		advice      text.Phrase
	}{
		{"maxLoadBatch", budgets.MaxLoadBatch, len(loading), text.LoadFewer},
		{"maxActiveTools", budgets.MaxActiveTools, count, text.UseLoaded},
		{"maxActiveSchemaBytes", budgets.MaxActiveSchemaBytes, size, text.UseLoaded},
		{"maxSkillBytesPerLoad", budgets.MaxSkillBytesPerLoad, guidance, fewer},
	} {
		if len(loading) > 0 && budget.limit > 0 && budget.need > budget.limit {
			return exceeded(view, budget.key, budget.limit, budget.need, budget.advice)
		}
	}
	return nil
}

func exceeded(view *visibility.View, key string, limit, need int, advice text.Phrase) *visibility.Refusal {
	return view.Refuse(events.BudgetExceeded, text.OverBudget, key, limit, need).And(view.Say(advice))
}

func (s *selection) delivery() events.Delivery {
	tooLong := func(name string) bool { return s.view.Catalog.Get(name).Size() > longestInlineBytes }
	return s.view.DeliveryFor(!slices.ContainsFunc(s.withStatus(Loaded), tooLong))
}

// render writes the result. With inContext, definitions and guidance are left to the runtime context.
func (s *selection) render(inContext bool) (body, attachment string) {
	loading, delivery := s.withStatus(Loaded), s.delivery()
	var lines, attached []string
	for i, card := range s.cards {
		label, about := card.Name, card.Summary
		if card.Ref != "" {
			label = card.Ref
		}
		if card.Status == Loaded && delivery == events.Native && i > 0 {
			// The same request declares it. Only the best match is worth describing twice.
			about = ""
		}
		if card.Status == Loaded && delivery == events.Inline && !inContext {
			if definition := visibility.InlineDefinition(s.view.Catalog.Get(card.Name)); s.view.Scope.CodeMode {
				attached = append(attached, card.Name+" "+definition)
			} else {
				about = definition
			}
		}
		lines = append(lines, strings.TrimSpace(label+" ["+string(card.Status)+"] "+about))
	}
	if len(attached) > 0 {
		attached = slices.Insert(attached, 0, s.view.Say(text.KeptDefinitions, s.view.HowToCall(delivery)))
	}
	lines = append(lines, strings.Join(append(s.advice(delivery, inContext), s.notes...), " "))
	if guidance := s.view.GuidanceFor(loading); guidance != "" && !inContext {
		if s.view.Scope.CodeMode {
			attached = append(attached, guidance)
		} else {
			lines = append(lines, "", guidance)
		}
	}
	return strings.Join(lines, "\n"), strings.Join(attached, "\n")
}

// advice says what the model can do with each kind of card.
func (s *selection) advice(delivery events.Delivery, inContext bool) []string {
	var advice []string
	if len(s.withStatus(Loaded)) > 0 {
		advice = append(advice, s.view.Say(text.NowLoaded, s.view.HowToCall(delivery)))
		if inContext {
			advice = append(advice, s.view.Say(text.SeeContext))
		}
	}
	for _, how := range []events.Delivery{events.Native, events.Inline} {
		had := slices.DeleteFunc(s.withStatus(AlreadyLoaded), func(name string) bool {
			return slices.Contains(s.weak, name) || s.view.IsInline(name) != (how == events.Inline)
		})
		if len(had) > 0 {
			advice = append(advice, s.view.Say(text.AlreadyHave, listWithin(had, namedCategoriesBytes), s.view.HowToCall(how)))
		}
	}
	if len(s.withStatus(Candidate)) > 0 {
		advice = append(advice, s.view.Say(text.LoadCandidate))
	}
	return advice
}

func (s *selection) fits(inContext bool, room int) bool {
	body, attachment := s.render(inContext)
	return len(body)+len(attachment) <= room
}

func (s *selection) stillHidden() int {
	hidden := s.view.HiddenCount()
	for _, name := range s.withStatus(Loaded) {
		if s.view.Hidden(name) {
			hidden--
		}
	}
	return hidden
}

// commit turns the selection into an answer. It counts only once the host has logged that.
func (s *selection) commit(inContext bool) Answer {
	body, attachment := s.render(inContext)
	result := answer(text.Clip(body, MaxResultBytes), Findings{Tools: s.cards, Hidden: s.stillHidden(), Unmatched: s.unmatched})
	loading, delivery := s.withStatus(Loaded), s.delivery()
	result.Urges = len(loading) > 0 || len(s.withStatus(AlreadyLoaded)) > 0
	if len(loading) == 0 {
		return result
	}
	var added []events.Added
	for _, name := range loading {
		added = append(added, events.Added{Name: name, Revision: s.view.Catalog.Get(name).Revision(), Delivery: delivery, InContext: inContext})
	}
	result.Meta.Record, result.Attachment = events.NewRecord(s.query, added, s.view.RecordedSet()), attachment
	return result
}
