package entry

import (
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/choice"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/refusal"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

const unmatchedBytes = 200

func (c *call) search() Answer {
	budgets := c.Settings.Budgets
	query := c.word("query")
	limit := c.count("limit", c.Settings.MaxResults, tighter(c.Settings.MaxResults, budgets.MaxSearchLimit))
	categoryName := c.word("category")
	switch {
	case c.wrong != nil:
		return c.invalid(c.wrong(c.locale))
	case query == "":
		return c.invalid(text.MissingArgument.In(c.locale, "query"))
	case utf16Length(query) > c.Settings.MaxQueryChars:
		return c.invalid(text.QueryTooLong.In(c.locale, utf16Length(query), c.Settings.MaxQueryChars))
	case budgets.MaxQueryCodePoints > 0 && utf8.RuneCountInString(query) > budgets.MaxQueryCodePoints:
		return Answer{Refusal: c.exceeded("maxQueryCodePoints", budgets.MaxQueryCodePoints, utf8.RuneCountInString(query), text.FewerWords)}
	}
	category, refused := c.findCategory(categoryName)
	if refused != nil {
		return Answer{Refusal: refused}
	}
	return c.present(query, choice.Choose(c.Catalog, choice.Request{Queries: []string{query}, Category: category, Limit: limit, Visible: c.Settings.Visible}))
}

func utf16Length(s string) int {
	length := 0
	for _, r := range s {
		length += utf16.RuneLen(r)
	}
	return length
}

// present gives up the weakest loads, and then the weakest cards, until the result fits.
func (c *call) present(query string, found choice.Result) Answer {
	room := tighter(MaxResultBytes, c.Settings.Budgets.MaxSearchResultBytes)
	// No result has room for more cards than this, however high maxResults is.
	found.Picks = found.Picks[:min(len(found.Picks), maxPage)]
	loads := len(found.Picks)
	for {
		s := c.choose(query, found, loads)
		loading := len(s.withStatus(Loaded))
		switch {
		case s.fits(false, room):
			return s.commit(false)
		case loading > 1 && s.fits(true, room):
			loads = loading - 1
		case loading == 1 && s.fits(true, room):
			return s.commit(true)
		case len(found.Picks) > 1:
			found.Picks = found.Picks[:len(found.Picks)-1]
		default:
			body, _ := s.render(loading > 0)
			return Answer{Refusal: c.exceeded("maxSearchResultBytes", room, len(body), text.LoadByName)}
		}
	}
}

// choose gives each hit its status, loading at most loads of them.
func (c *call) choose(query string, found choice.Result, loads int) *selection {
	s := &selection{call: c, query: query, unmatched: found.Unmatched}
	var obstacle *refusal.Refusal
	wantsMore := false
	for _, hit := range found.Picks {
		tool := hit.Tool
		card := Card{Name: tool.Name, Status: Candidate, Summary: tool.Summary()}
		loading := append(s.withStatus(Loaded), tool.Name)
		wantsMore = wantsMore || (hit.Wanted && c.needsLoad(tool))
		switch {
		case !c.needsLoad(tool):
			card.Status = AlreadyLoaded
		case tool.Unusable:
			obstacle = c.Unusable(tool.Name)
		case !c.Settings.LoadOnSearch:
			card.Ref = ref(tool)
		case !hit.Wanted || len(loading) > loads:
		case len(s.cards) > 0 && tool.Size() > longestInlineBytes && c.DeliveryFor(true) == events.Inline:
			// A runner-up isn't worth billing the conversation again for.
		default:
			if refused := c.overBudget(loading); refused != nil {
				obstacle = refused
			} else {
				card.Status = Loaded
			}
		}
		if s.cards = append(s.cards, card); !hit.Wanted {
			s.weak = append(s.weak, tool.Name)
		}
	}
	fitting := slices.ContainsFunc(found.Picks, func(hit choice.Pick) bool { return hit.Wanted })
	if fitting && !wantsMore {
		// The model has what it asks for, so the answer is short and points at that.
		for i := range s.cards {
			if s.cards[i].Status == AlreadyLoaded {
				s.cards[i].Summary = ""
			}
		}
	}
	s.annotate(fitting, obstacle)
	return s
}

func (s *selection) annotate(fitting bool, obstacle *refusal.Refusal) {
	if obstacle != nil {
		s.notes = append(s.notes, obstacle.Text)
	}
	switch category := s.word("category"); {
	case fitting:
	case category != "":
		s.notes = append(s.notes, text.NoMatchInCategory.In(s.locale, echo(category)))
	case len(s.cards) > 0:
		s.notes = append(s.notes, text.WeakMatch.In(s.locale))
	default:
		s.notes = append(s.notes, text.NoMatch.In(s.locale))
	}
	if len(s.unmatched) > 0 {
		s.notes = append(s.notes, text.Unmatched.In(s.locale, listWithin(s.unmatched, unmatchedBytes)))
	}
	s.notes = append(s.notes, text.StillHidden.In(s.locale, s.stillHidden()))
	if !fitting && s.stillHidden() > 0 {
		var ids []string
		for _, category := range visibility.HiddenCategories(s.Catalog, s.Hidden) {
			ids = append(ids, category.ID)
		}
		room := tighter(namedCategoriesBytes, s.Settings.Budgets.MaxSearchResultBytes/4)
		s.notes = append(s.notes, text.ExistingCategories.In(s.locale, listWithin(ids, room)))
	}
}

func ref(tool *catalog.Tool) string { return tool.Name + "@" + tool.Revision() }
