package visibility

import (
	"slices"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
)

// mostRetries bounds the turns that the plugin starts by itself before the model has replied again.
// An error may name one bad definition at a time.
const mostRetries = 5

// Withdrawn reports whether a tool is kept out of the tool list because the provider may have rejected it.
// The baseline never is: it would be declared without the plugin too.
func (v *View) Withdrawn(name string) bool {
	return v.Log.Rejections.Suspects[name] != 0 && !v.baseline.tools[name] && !names.IsEntry(name)
}

// WithdrawnTools returns the catalog's withdrawn tools, sorted.
func (v *View) WithdrawnTools() []string {
	var tools []string
	for name := range v.Log.Rejections.Suspects {
		if v.Withdrawn(name) && v.Catalog.Get(name) != nil {
			tools = append(tools, name)
		}
	}
	slices.Sort(tools)
	return tools
}

// listIsFull reports whether the provider has rejected our list without saying why. It may have a cap on tools, so no more are declared.
func (v *View) listIsFull() bool {
	for name, blame := range v.Log.Rejections.Suspects {
		if blame == events.Unproven && v.Withdrawn(name) {
			return true
		}
	}
	return false
}

// justRejected reports whether a declaration may be why the last request failed, so that it must not be sent again as it was.
func (v *View) justRejected(name string) bool {
	return v.Log.Rejections.Unanswered && v.Log.Rejections.Suspects[name] != 0
}

// Unloadable reports whether there is no way to give the model a tool.
func (v *View) Unloadable(tool *catalog.Tool) bool {
	return tool.Unusable || (v.Withdrawn(tool.Name) && v.Route.Reviewed())
}

// Retry returns the message that starts another turn after a rejection, or nil if its request would be the same.
func (v *View) Retry() *Note {
	rejections := v.Log.Rejections
	if !rejections.Unanswered || rejections.InARow > mostRetries || v.Aside() != nil {
		return nil
	}
	changes := func(name string) bool {
		tool := v.Catalog.Get(name)
		return !v.mayStayDeclared(name) || (tool != nil && v.justRejected(name) && tool.Revision() != v.Log.Declared.Revisions[name])
	}
	if !slices.ContainsFunc(v.Log.Declared.Names, changes) {
		return nil
	}
	return &Note{Text: framed(v.Say(text.Retry)), Summary: v.Say(text.RetrySummary)}
}
