package entry

import (
	"slices"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

// gate judges a call by name that the access in force doesn't allow.
func gate(view *visibility.View, name string) Answer {
	tools := view.Catalog.Spelt(name)
	switch {
	case slices.Contains(view.Dropped(), name):
		return Answer{Refusal: gone(view, name)}
	case len(tools) == 0, slices.Contains(view.Scope.Own, name):
		// The host answers alike for a tool that is withheld and one that never was.
		return Answer{}
	case len(tools) > 1:
		return Answer{Refusal: ambiguous(view, name, tools)}
	}
	tool := tools[0]
	var refused *visibility.Refusal
	switch early := uncallable(view, tool); {
	case view.Hidden(tool.Name):
		refused = refuseHidden(view, tool)
	case early != nil:
		refused = early
	case view.IsInline(tool.Name) && !view.Scope.CodeMode:
		call := names.ToolCall + ` {"name":` + text.JSON(tool.Name) + `,"arguments":{...}}`
		refused = view.Refuse(events.ToolNotAdvertised, text.Undeclared, text.Name(tool.Name), call)
	case tool.Name != name:
		refused = view.Refuse(events.ToolNotAdvertised, text.UseFullName, echo(name), text.Name(tool.Name))
	default:
		refused = view.Refuse(events.ToolNotAdvertised, text.CameLate, text.Name(tool.Name))
	}
	return Answer{Refusal: refused, Urges: true}
}

// uncallable returns why a tool of the catalog can't run in this response, or nil.
func uncallable(view *visibility.View, tool *catalog.Tool) *visibility.Refusal {
	// A tool that a compaction has just hidden is still callable in the response to the request that carried it.
	_, wasLoaded := view.Log.Loads[tool.Name]
	carried := wasLoaded && view.Log.Phase == events.Carried
	switch load, loaded := view.LoadOf(tool.Name); {
	case view.Hidden(tool.Name) && !carried:
		return refuseHidden(view, tool)
	case loaded && view.Unloadable(tool):
		return unloadable(view, tool)
	case loaded && load.Stage == events.Unread && !view.Log.Declared.Has(tool.Name):
		return view.Refuse(events.ToolNotAdvertised, text.NotAdvertised, text.Name(tool.Name), view.HowToCall(load.Delivery))
	}
	return nil
}

// refuseHidden refuses a call of a hidden tool. Once the code TOOL_NOT_LOADED is logged, the next note loads the tool.
func refuseHidden(view *visibility.View, tool *catalog.Tool) *visibility.Refusal {
	if view.Unloadable(tool) {
		return unloadable(view, tool)
	}
	if over := view.WantedFits(tool); over != nil {
		return view.Refuse(events.ToolNotLoaded, text.StaysHidden, text.Name(tool.Name)).And(over.Text)
	}
	return view.Refuse(events.ToolNotLoaded, text.LoadedByCall, text.Name(tool.Name))
}
