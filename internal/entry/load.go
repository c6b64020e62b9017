package entry

import (
	"slices"
	"strings"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/refusal"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

// reportedFaults is how many wrong names or arguments one refusal explains.
const reportedFaults = 8

func (c *call) load() Answer {
	wanted := c.words("names")
	if len(wanted) == 0 {
		wanted = c.words("name")
	}
	switch {
	case c.wrong != nil:
		return c.invalid(c.wrong(c.locale))
	case len(wanted) == 0:
		return c.invalid(text.MissingArgument.In(c.locale, "names"))
	case len(wanted) > maxPage:
		return c.invalid(text.TooManyNames.In(c.locale, len(wanted), maxPage))
	}
	s := &selection{call: c}
	var refusals []*refusal.Refusal
	for _, name := range wanted {
		card, refused := c.cardFor(name)
		if refused != nil {
			if refusals = append(refusals, refused); len(refusals) == reportedFaults {
				break
			}
		} else if !slices.Contains(s.cards, card) {
			s.cards = append(s.cards, card)
		}
	}
	if len(refusals) > 0 {
		return c.refuseAll(refusals)
	}
	if refused := c.overBudget(s.withStatus(Loaded)); refused != nil {
		return Answer{Refusal: refused}
	}
	return s.commit(!s.fits(false, MaxResultBytes))
}

func (c *call) refuseAll(refusals []*refusal.Refusal) Answer {
	var lines []string
	for _, refused := range refusals {
		lines = append(lines, refused.Text)
	}
	lines = append(lines, text.NothingLoaded.In(c.locale))
	return Answer{Refusal: &refusal.Refusal{Code: refusals[0].Code, Text: strings.Join(lines, "\n")}}
}

// cardFor resolves one name or ref.
func (c *call) cardFor(wanted string) (Card, *refusal.Refusal) {
	name, revision := wanted, ""
	if at := strings.LastIndex(wanted, "@"); at > 0 && c.Catalog.Get(wanted) == nil {
		name, revision = wanted[:at], wanted[at+1:]
	}
	if names.IsEntry(name) {
		return c.protected(name)
	}
	tool, refused := c.findTool(name)
	if refused == nil {
		refused = c.obstacleTo(tool, revision)
	}
	switch {
	case refused != nil:
		return Card{}, refused
	case c.InBaseline(tool.Name):
		return c.protected(tool.Name)
	case c.needsLoad(tool):
		return Card{Name: tool.Name, Status: Loaded}, nil
	}
	return Card{Name: tool.Name, Status: AlreadyLoaded}, nil
}

func (c *call) obstacleTo(tool *catalog.Tool, revision string) *refusal.Refusal {
	switch {
	case revision != "" && revision != tool.Revision():
		return refusal.New(refusal.StaleCandidate, text.StaleRef.In(c.locale, tool.Name, visibility.LoadCall(ref(tool))))
	case tool.Unusable && !c.InBaseline(tool.Name):
		return c.Unusable(tool.Name)
	case c.Outdated(tool) && !c.needsLoad(tool):
		return refusal.New(refusal.CompactionRequired, text.ChangedSinceDeclared.In(c.locale, tool.Name))
	}
	return nil
}

func (c *call) protected(name string) (Card, *refusal.Refusal) {
	if !c.Settings.TolerantLoadProtected {
		return Card{}, refusal.New(refusal.InvalidArgs, text.Protected.In(c.locale, name))
	}
	return Card{Name: name, Status: AlreadyLoaded}, nil
}
