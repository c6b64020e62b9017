package visibility

import (
	"slices"

	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/text"
)

// OverBudget returns the refusal for loading these tools of the catalog at once, or nil.
func (v *View) OverBudget(loading []string) *Refusal {
	budgets := v.Settings.Budgets
	if len(loading) == 0 || budgets == (config.Budgets{}) {
		return nil
	}
	count, size := len(loading), 0
	for _, name := range loading {
		size += v.Catalog.Get(name).Size()
	}
	for _, tool := range v.Active() {
		if !slices.Contains(loading, tool.Name) {
			count, size = count+1, size+tool.Size()
		}
	}
	_, guidance := v.UnreadGuidance(loading)
	fewer := text.LoadFewer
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
		{"maxSkillBytesPerLoad", budgets.MaxSkillBytesPerLoad, len(guidance), fewer},
	} {
		if budget.limit > 0 && budget.need > budget.limit {
			return v.Exceeded(budget.key, budget.limit, budget.need, budget.advice)
		}
	}
	return nil
}

// Exceeded refuses something that needs more than a budget allows.
func (v *View) Exceeded(key string, limit, need int, advice text.Phrase) *Refusal {
	return v.Refuse(events.BudgetExceeded, text.OverBudget, key, limit, need).And(v.Say(advice))
}
