package entry

import (
	"slices"
	"strings"
	"unicode"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

const (
	suggestions = 3
	// listBytes bounds a list of names inside a sentence.
	listBytes = 1200
)

func gone(view *visibility.View, name string) *visibility.Refusal {
	return view.Refuse(events.ToolUnavailable, text.Gone, text.Name(name))
}

func unloadable(view *visibility.View, tool *catalog.Tool) *visibility.Refusal {
	if tool.Unusable {
		return view.Refuse(events.ToolUnavailable, text.Unusable, text.Name(tool.Name))
	}
	return view.Refuse(events.ToolUnavailable, text.WithdrawnForGood, text.Name(tool.Name))
}

func ambiguous(view *visibility.View, name string, tools []*catalog.Tool) *visibility.Refusal {
	return view.Refuse(events.ToolUnavailable, text.Ambiguous, echo(name), text.Names(catalog.NamesOf(tools), listBytes))
}

func unknownTool(view *visibility.View, name string) *visibility.Refusal {
	refused := view.Refuse(events.ToolUnavailable, text.UnknownTool, echo(name))
	if down := serversNamed(view, name); len(down) > 0 {
		return refused.And(view.ServerTrouble(down[0]))
	}
	nearest := names.Nearest(name, view.Catalog.Names, suggestions)
	if len(nearest) == 0 {
		return refused.And(view.Say(text.Example, view.SearchName()+` {"queries":[`+echo(name)+`]}`))
	}
	return refused.And(view.Say(text.NearestTools, text.Names(nearest, listBytes)))
}

func unknownCategory(view *visibility.View, name string) *visibility.Refusal {
	if down := serversNamed(view, name); len(down) > 0 {
		return view.Refuse(events.CategoryUnavailable, text.Plain, view.ServerTrouble(down[0]))
	}
	var ids []string
	for _, category := range view.Catalog.Categories() {
		ids = append(ids, category.ID)
	}
	if nearest := names.Nearest(name, ids, suggestions); len(nearest) > 0 {
		ids = nearest
	}
	return view.Refuse(events.CategoryUnavailable, text.UnknownCategory, echo(name), text.Names(ids, listBytes))
}

// serversNamed returns the servers that are out of reach, and that some text has a word of.
func serversNamed(view *visibility.View, said string) []visibility.Server {
	words := lowerWords(said)
	var named []visibility.Server
	for _, server := range view.ServersInTrouble() {
		if slices.ContainsFunc(lowerWords(server.Name), func(word string) bool { return slices.Contains(words, word) }) {
			named = append(named, server)
		}
	}
	return named
}

// lowerWords leaves out the words that are in the names of many servers.
func lowerWords(said string) []string {
	words := strings.FieldsFunc(strings.ToLower(said), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return slices.DeleteFunc(words, func(word string) bool { return word == "mcp" || word == "server" })
}
