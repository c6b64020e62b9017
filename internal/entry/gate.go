package entry

import (
	"slices"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

// gate judges a call by name that the plan in force doesn't allow. An empty answer leaves the call to the host.
func gate(view *visibility.View, name string) Answer {
	tool := view.Catalog.Get(name)
	switch {
	case tool == nil && slices.Contains(view.Dropped(), name):
		return Answer{Refusal: gone(view, name)}
	case tool == nil, slices.Contains(view.Scope.Own, name):
		// The host answers alike for a tool that is withheld and one that never was.
		return Answer{}
	case !view.IsLoaded(name):
		return Answer{Refusal: view.NotLoaded(name)}
	}
	if refused := uncallable(view, tool); refused != nil {
		return Answer{Refusal: refused}
	}
	if view.IsInline(name) {
		call := names.ToolCall + ` {"name":` + text.JSON(name) + `,"arguments":{...}}`
		return Answer{Refusal: view.Refuse(events.ToolNotAdvertised, text.Undeclared, name, call)}
	}
	return Answer{}
}

// uncallable returns why a tool of the catalog can't run in this response, or nil.
func uncallable(view *visibility.View, tool *catalog.Tool) *visibility.Refusal {
	// A tool that a compaction has just hidden is still callable in the response to the request that carried it.
	_, carried := view.Log.Loads[tool.Name]
	switch load, loaded := view.LoadOf(tool.Name); {
	case view.Hidden(tool.Name) && !carried:
		return view.NotLoaded(tool.Name)
	case loaded && tool.Unusable:
		return unusable(view, tool.Name)
	case loaded && load.Stage == events.Unread:
		return view.Refuse(events.ToolNotAdvertised, text.NotAdvertised, tool.Name, view.HowToCall(load.Delivery))
	}
	return nil
}

func gone(view *visibility.View, name string) *visibility.Refusal {
	return view.Refuse(events.ToolUnavailable, text.Gone, name)
}

func unusable(view *visibility.View, name string) *visibility.Refusal {
	return view.Refuse(events.ToolUnavailable, text.Unusable, name)
}
