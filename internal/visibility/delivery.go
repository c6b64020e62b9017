package visibility

import (
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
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
	return v.Settings.Delivery == string(events.Inline) && !v.Route.Reviewed()
}

func (v *View) alwaysNative() bool {
	return !v.alwaysInline() && (v.Scope.CodeMode || v.Settings.Delivery == string(events.Native) || v.Route.keepsCache() || v.Route.Reviewed())
}

// DeliveryFor chooses how a new load reaches the model. fits says whether each
// of its definitions would fit in a result.
func (v *View) DeliveryFor(fits bool) events.Delivery {
	switch {
	case v.Scope.Fixed && !v.isDeclared[names.ToolCall]:
		// The plan that brings tool_call may not be in place by the next request.
		return events.Native
	case v.alwaysInline():
		return events.Inline
	case v.alwaysNative(), !fits, v.HistoryBytes <= CheapHistoryBytes, v.toolListChanges():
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
	return !v.isDeclared[names.ToolCall]
}

// currentDelivery keeps a tool as it was delivered, until declaring it costs nothing.
func (v *View) currentDelivery(name string, load events.Load) events.Delivery {
	// A host that applies the plan a step late would lose the new model's cache a second time.
	modelChanged := v.Log.Model != v.Route.Model && v.Collected == nil
	switch {
	case v.isDeclared[name] && v.Log.Phase != events.Opening:
		return events.Native
	case load.Delivery == events.Native && !v.Scope.CodeMode:
		return events.Native
	case v.alwaysInline():
		return events.Inline
	case v.alwaysNative(), load.Delivery == "", v.Log.Declared == nil, modelChanged:
		return events.Native
	}
	return events.Inline
}

// needsCallEntry reports whether tool_call is among the entries. A program calls tools itself.
func (v *View) needsCallEntry() bool {
	return !v.Scope.CodeMode && (!v.alwaysNative() || (v.isDeclared[names.ToolCall] && v.Log.Phase != events.Opening))
}
