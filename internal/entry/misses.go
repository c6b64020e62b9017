package entry

import (
	"slices"
	"strings"

	"dsh-tool-search/internal/choice"
	"dsh-tool-search/internal/text"
)

const wordsBytes = 200

// explain says what a search did not find, and what to do about it. It calls nothing missing that may be there.
func explain(s *selection, request choice.Request, found choice.Result) {
	view := s.view
	down := serversNamed(view, strings.Join(request.Queries, " "))
	for _, server := range down {
		s.obstruct(view.ServerTrouble(server))
	}
	if len(down) == 0 {
		explainSubjects(s, found)
	}
	for _, query := range found.Unanswered[:min(len(found.Unanswered), reportedFaults)] {
		s.obstruct(view.Say(text.Unanswered, echo(query)))
	}
	if len(down) > 0 || slices.ContainsFunc(found.Picks, func(pick choice.Pick) bool { return pick.Wanted }) {
		return
	}
	switch {
	case found.Blank:
		s.obstruct(view.Say(text.BlankQuery))
	case found.Foreign:
		s.obstruct(view.Say(text.ForeignQuery))
	case request.Category != nil:
		s.obstruct(view.Say(text.NoMatchInCategory, text.Name(request.Category.ID)))
	case len(found.Absent) > 0:
		s.remarks = append(s.remarks, view.Say(text.NoneForSubject))
	case len(found.Picks) > 0:
		s.remarks = append(s.remarks, view.Say(text.WeakMatch))
	default:
		s.remarks = append(s.remarks, view.Say(text.NoMatch))
	}
	var unreachable []string
	for _, server := range view.ServersInTrouble() {
		unreachable = append(unreachable, server.Name)
	}
	if len(unreachable) > 0 {
		s.remarks = append(s.remarks, view.Say(text.MayBeOnServer, text.Names(unreachable, wordsBytes)))
	}
}

// explainSubjects opens the answer with the query's subjects that no tool is for.
func explainSubjects(s *selection, found choice.Result) {
	var unmentioned, inPassing []string
	for _, word := range found.Absent {
		if slices.Contains(found.Unmatched, word) {
			unmentioned = append(unmentioned, word)
		} else {
			inPassing = append(inPassing, word)
		}
	}
	if len(unmentioned) > 0 {
		s.obstruct(s.view.Say(text.Absent, text.Names(unmentioned, wordsBytes)))
	}
	if len(inPassing) > 0 {
		s.obstruct(s.view.Say(text.InPassing, text.Names(inPassing, wordsBytes)))
	}
}
