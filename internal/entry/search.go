package entry

import (
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/choice"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

const unmatchedBytes = 200

func search(view *visibility.View, args *arguments) Answer {
	budgets := view.Settings.Budgets
	query := args.word("query")
	limit := args.count("limit", view.Settings.MaxResults, tighter(view.Settings.MaxResults, budgets.MaxSearchLimit))
	categoryName := args.word("category")
	switch {
	case args.wrong != nil:
		return *args.wrong
	case query == "":
		return args.invalid(text.MissingArgument, "query")
	case utf16Length(query) > view.Settings.MaxQueryChars:
		return args.invalid(text.QueryTooLong, utf16Length(query), view.Settings.MaxQueryChars)
	case budgets.MaxQueryCodePoints > 0 && utf8.RuneCountInString(query) > budgets.MaxQueryCodePoints:
		return Answer{Refusal: exceeded(view, "maxQueryCodePoints", budgets.MaxQueryCodePoints, utf8.RuneCountInString(query), text.FewerWords)}
	}
	category, refused := findCategory(view, categoryName)
	if refused != nil {
		return Answer{Refusal: refused}
	}
	return present(view, query, categoryName, choice.Choose(view.Catalog, choice.Request{Queries: []string{query}, Category: category, Limit: limit}))
}

func utf16Length(s string) int {
	length := 0
	for _, r := range s {
		length += utf16.RuneLen(r)
	}
	return length
}

// present gives up the weakest loads, and then the weakest cards, until the result fits.
func present(view *visibility.View, query, category string, found choice.Result) Answer {
	room := tighter(MaxResultBytes, view.Settings.Budgets.MaxSearchResultBytes)
	// No result has room for more cards than this, however high maxResults is.
	found.Picks = found.Picks[:min(len(found.Picks), maxPage)]
	loads := len(found.Picks)
	for {
		s := choose(view, query, category, found, loads)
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
			return Answer{Refusal: exceeded(view, "maxSearchResultBytes", room, len(body), text.LoadByName)}
		}
	}
}

// choose gives each hit its status, loading at most loads of them.
func choose(view *visibility.View, query, category string, found choice.Result, loads int) *selection {
	s := &selection{view: view, query: query, category: category, unmatched: found.Unmatched}
	var obstacle *visibility.Refusal
	wantsMore := false
	for _, hit := range found.Picks {
		tool := hit.Tool
		card := Card{Name: tool.Name, Status: Candidate, Summary: tool.Summary()}
		loading := append(s.withStatus(Loaded), tool.Name)
		wantsMore = wantsMore || (hit.Wanted && needsLoad(view, tool))
		switch {
		case !needsLoad(view, tool):
			card.Status = AlreadyLoaded
		case tool.Unusable:
			obstacle = unusable(view, tool.Name)
		case !view.Settings.LoadOnSearch:
			card.Ref = ref(tool)
		case !hit.Wanted || len(loading) > loads:
		case len(s.cards) > 0 && tool.Size() > longestInlineBytes && view.DeliveryFor(true) == events.Inline:
			// A runner-up isn't worth billing the conversation again for.
		default:
			if refused := overBudget(view, loading); refused != nil {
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

func (s *selection) annotate(fitting bool, obstacle *visibility.Refusal) {
	if obstacle != nil {
		s.notes = append(s.notes, obstacle.Text)
	}
	switch category := s.category; {
	case fitting:
	case category != "":
		s.notes = append(s.notes, s.view.Say(text.NoMatchInCategory, echo(category)))
	case len(s.cards) > 0:
		s.notes = append(s.notes, s.view.Say(text.WeakMatch))
	default:
		s.notes = append(s.notes, s.view.Say(text.NoMatch))
	}
	if len(s.unmatched) > 0 {
		s.notes = append(s.notes, s.view.Say(text.Unmatched, listWithin(s.unmatched, unmatchedBytes)))
	}
	s.notes = append(s.notes, s.view.Say(text.StillHidden, s.stillHidden()))
	if !fitting && s.stillHidden() > 0 {
		var ids []string
		for _, category := range visibility.HiddenCategories(s.view.Catalog, s.view.Hidden) {
			ids = append(ids, category.ID)
		}
		room := tighter(namedCategoriesBytes, s.view.Settings.Budgets.MaxSearchResultBytes/4)
		s.notes = append(s.notes, s.view.Say(text.ExistingCategories, listWithin(ids, room)))
	}
}

func ref(tool *catalog.Tool) string { return tool.Name + "@" + tool.Revision() }
