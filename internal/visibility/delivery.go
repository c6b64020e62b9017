package visibility

import (
	"slices"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
)

const (
	// CheapHistoryBytes is the most conversation worth billing again for a native
	// declaration: about 2,000 tokens.
	CheapHistoryBytes = 8000
	// LongHistoryBytes is as far as the bridge needs to count a conversation.
	LongHistoryBytes = 2 * CheapHistoryBytes
)

func (v *View) alwaysInline() bool {
	if v.Scope.CodeMode {
		// Where the tools are fixed, a program can call only those of its step's SDK text.
		return !v.Scope.Fixed
	}
	return (v.Settings.Delivery == string(events.Inline) || v.listIsFull()) && !v.Route.Reviewed()
}

func (v *View) alwaysNative() bool {
	return !v.alwaysInline() && (v.Scope.CodeMode || v.Settings.Delivery == string(events.Native) || v.Route.keepsCache() || v.Route.Reviewed())
}

// DeliveryFor chooses how a new load of some tools reaches the model.
func (v *View) DeliveryFor(tools ...string) events.Delivery {
	switch {
	case slices.ContainsFunc(tools, v.Withdrawn):
		return events.Inline
	case v.Scope.Fixed && v.Collected != nil && !slices.Contains(v.Collected, names.ToolCall):
		// The access that brings tool_call may not be in force by the next request.
		return events.Native
	case v.alwaysInline():
		return events.Inline
	case v.alwaysNative(), v.HistoryBytes <= CheapHistoryBytes, v.toolListChanges():
		return events.Native
	}
	return events.Inline
}

// toolListChanges reports whether the next request loses the cache whatever this load does.
func (v *View) toolListChanges() bool {
	for _, tool := range v.Active() {
		if !v.IsInline(tool.Name) && !v.isDeclared[tool.Name] {
			return true
		}
	}
	return !v.isDeclared[names.ToolCall] || v.Log.Phase == events.Opening
}

// currentDelivery keeps a tool as it was delivered, until declaring it costs nothing.
func (v *View) currentDelivery(name string, load events.Load) events.Delivery {
	// A host that applies the plan a step late would lose the new model's cache a second time.
	cacheIsLost := !v.Log.Declared.Ours() || (v.Log.Declared.Model != v.Route.Model && v.Collected == nil)
	switch {
	case v.Withdrawn(name):
		return events.Inline
	case v.isDeclared[name] && v.Log.Phase != events.Opening:
		return events.Native
	case load.Delivery == events.Native && !v.Scope.CodeMode:
		return events.Native
	case v.alwaysInline():
		return events.Inline
	case v.alwaysNative(), load.Delivery == "", cacheIsLost:
		return events.Native
	}
	return events.Inline
}

// needsCallEntry reports whether tool_call is among the entries. A program calls tools itself.
func (v *View) needsCallEntry() bool {
	declared := v.isDeclared[names.ToolCall] && v.Log.Phase != events.Opening
	return !v.Scope.CodeMode && (declared || !v.alwaysNative() || len(v.WithdrawnTools()) > 0)
}

// InlineDefinition writes a definition, but for its name, as one line of JSON.
func InlineDefinition(tool *catalog.Tool) string {
	return `{"description":` + text.JSON(tool.Description) + `,"parameters":` + string(tool.Parameters) + `}`
}

// HowToCall tells the model how to reach a tool of that delivery.
func (v *View) HowToCall(delivery events.Delivery) string {
	switch {
	case v.Scope.CodeMode:
		return v.Say(text.CallFromProgram)
	case delivery == events.Inline:
		return v.Say(text.CallThroughEntry)
	}
	return v.Say(text.CallByName)
}
