package visibility

import (
	"slices"

	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
)

// isFrozen reports whether the last header binds the next request. It doesn't where that request loses the cache anyway.
func (v *View) isFrozen() bool {
	switch phase := v.Log.Phase; {
	case phase == events.Frozen:
		return true
	case phase == events.Opening, phase == events.Compacted && v.Collected == nil:
		return false
	}
	// The request that follows an automatic compaction has the old tools, so a change after it would be a second miss.
	// Only a budget is worth that.
	idle := func(name string) bool { return v.Log.Loads[name].Stage == events.Idle }
	return !v.hidesIdle() || !slices.ContainsFunc(v.lastSent(), idle)
}

// lastSent returns the tools of the model's last request, unless that had all of a large catalog.
func (v *View) lastSent() []string {
	switch {
	case v.Scope.CodeMode, !v.Log.Declared.Ours() && !v.wasLeftAlone(v.Log.Declared):
		return nil
	case v.collectedWithEntries():
		// A tool that is declared but not collected is one that the host is about to take away.
		return v.Collected
	}
	return v.Log.Declared.Names
}

func (v *View) collectedWithEntries() bool { return slices.Contains(v.Collected, names.ToolLoad) }

func (v *View) inheritedHeader() bool {
	return v.Log.Declared != nil && v.Log.Declared.Seq < v.Origin.Inherited
}

// mayStayDeclared reports whether a tool of the last request can be in the next.
func (v *View) mayStayDeclared(name string) bool {
	if names.IsEntry(name) {
		return name == v.searchName || (name != names.ToolSearch && name != names.OtherToolSearch)
	}
	if v.Scope.Withholds(name) || v.Withdrawn(name) {
		return false
	}
	// A tool that the host has dropped keeps its place, unless this is a fork that never had it or it may be what was rejected.
	return v.Catalog.Get(name) != nil || (!v.inheritedHeader() && !v.justRejected(name))
}

// keepsWording reports whether the next request must repeat a declaration byte for byte.
func (v *View) keepsWording(name string) bool {
	if !v.frozen || !v.isDeclared[name] || v.justRejected(name) {
		return false
	}
	// A fork has the parent's header, but tools of its own under the same names.
	return !v.inheritedHeader() || !slices.Contains(v.Scope.Own, name)
}

// startsSeries reports whether the next request should begin the host's count of added tools again.
func (v *View) startsSeries(access *Access) bool {
	if v.Log.SeriesEnded {
		return true
	}
	// A route that can remove a tool in the history goes on sending its definition.
	if v.Log.Declared == nil || (v.Route.ToolUpdate == "in-history" && !v.Log.Rejections.Unanswered) {
		return false
	}
	next := v.Collected
	if next == nil {
		next = access.Visible
	}
	removed := func(name string) bool { return !names.IsEntry(name) && !slices.Contains(next, name) }
	return !v.Scope.CodeMode && slices.ContainsFunc(v.Log.Declared.Names, removed)
}
