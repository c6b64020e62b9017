package entry

import (
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"dsh-tool-search/internal/choice"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

// maxQueries bounds the time of one call, which every agent waits for.
const maxQueries = 200

func search(view *visibility.View, args *arguments) Answer {
	queries := args.texts("queries", "query", "q", "keywords", "names", "tool_names")
	limit := args.count("limit", "max_results", "maxResults", "top_k")
	categoryName := args.word("category", "server")
	if len(queries) == 0 && categoryName != "" && args.wrong == nil {
		return loadNames(view, []string{categoryName})
	}
	if refused := checkQueries(view, args, queries); refused != nil {
		return *refused
	}
	s := &selection{view: view}
	request := ChoiceRequest(view, queries)
	// A model's limit is for each of its queries, and the user's for the result.
	request.Limit = tighter(limit*len(queries), request.Limit)
	if categoryName != "" {
		request.Category = view.Catalog.FindCategory(categoryName)
	}
	if categoryName != "" && request.Category == nil {
		// It may be a word of the tools all the same, as jira is of a server named atlassian.
		request.Queries = nil
		for _, query := range queries {
			request.Queries = append(request.Queries, categoryName+" "+query)
		}
	}
	found := choose(view, s, request)
	explain(s, request, found)
	for _, pick := range found.Picks {
		if !pick.Wanted || (!view.Settings.LoadOnSearch && needsLoad(view, pick.Tool)) {
			s.mention(pick.Tool)
		} else if refused := s.take(pick.Tool); refused != nil {
			s.obstruct(refused.Text)
			s.mention(pick.Tool)
		}
	}
	room := tighter(MaxResultBytes, view.Settings.Budgets.MaxSearchResultBytes)
	result := s.answer(room, Findings{Queries: queries, Unmatched: found.Unmatched})
	if len(result.Value.Text) > room {
		return Answer{Refusal: view.Exceeded("maxSearchResultBytes", room, len(result.Value.Text), text.LoadByName)}
	}
	return result
}

// ChoiceRequest returns a search with all that an agent's view says about it.
func ChoiceRequest(view *visibility.View, queries []string) choice.Request {
	return choice.Request{
		Queries: queries, Limit: userLimit(view), Message: view.Log.Prompt,
		Visible: view.InBaseline, Loaded: view.LoadedNames(), Instructions: view.Instructions(),
	}
}

// userLimit is the most tools that the settings allow in a result, or 0.
func userLimit(view *visibility.View) int {
	return tighter(view.Settings.MaxResults, view.Settings.Budgets.MaxSearchLimit)
}

func checkQueries(view *visibility.View, args *arguments, queries []string) *Answer {
	switch {
	case args.wrong != nil:
		return args.wrong
	case len(queries) == 0:
		return new(args.invalid(text.MissingArgument, "queries"))
	case len(queries) > maxQueries:
		return new(args.invalid(text.TooManyItems, len(queries), maxQueries))
	}
	for _, query := range queries {
		if length := len(utf16.Encode([]rune(query))); length > view.Settings.MaxQueryChars {
			return new(args.invalid(text.QueryTooLong, length, view.Settings.MaxQueryChars))
		}
		if most, length := view.Settings.Budgets.MaxQueryCodePoints, utf8.RuneCountInString(query); most > 0 && length > most {
			return &Answer{Refusal: view.Exceeded("maxQueryCodePoints", most, length, text.FewerWords)}
		}
	}
	return nil
}

// choose never lets a limit drop an exact name in silence. The model's own gives way to them, and the user's is reported.
func choose(view *visibility.View, s *selection, request choice.Request) choice.Result {
	found := choice.Choose(view.Catalog, request)
	if request.Limit == 0 || len(found.Picks) < request.Limit || !found.Picks[len(found.Picks)-1].Exact {
		return found
	}
	request.Limit = 0
	found = choice.Choose(view.Catalog, request)
	found.Picks = slices.DeleteFunc(found.Picks, func(pick choice.Pick) bool { return !pick.Exact || !pick.Wanted })
	if most := userLimit(view); most > 0 && len(found.Picks) > most {
		var cut []string
		for _, pick := range found.Picks[most:] {
			cut = append(cut, pick.Tool.Name)
		}
		found.Picks = found.Picks[:most]
		s.obstruct(view.Say(text.OverResultLimit, most, text.Names(cut, listBytes)))
	}
	return found
}
