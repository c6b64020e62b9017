package visibility

import (
	"maps"
	"slices"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
)

// View is one agent's tools at one moment.
type View struct {
	*Agent
	Settings *Settings
	// Loaded is the loaded set, each with the delivery that it has now. It can
	// hold tools that the host has dropped, but none that is withheld or in the baseline.
	Loaded map[string]events.Member

	*layout
	// declared are the tools that the model was last sent and may still have, in order.
	declared   []string
	isDeclared map[string]bool
	// sectionsHidden is worked out once, since it takes a pass over every server's tools.
	sectionsHidden []string
}

// View works out what the agent sees under some settings.
func (a *Agent) View(settings *Settings) *View {
	v := &View{Agent: a, Settings: settings, layout: a.currentLayout(settings), isDeclared: map[string]bool{}}
	v.declared = slices.DeleteFunc(slices.Clone(a.lastSent()), func(name string) bool {
		return a.withholds(name) || (v.inheritedHeader() && !names.IsEntry(name) && a.Catalog.Get(name) == nil)
	})
	for _, name := range v.declared {
		v.isDeclared[name] = true
	}
	v.Loaded = v.members()
	maps.DeleteFunc(v.Loaded, func(name string, _ events.Member) bool { return v.baseline[name] || a.withholds(name) })
	for name, member := range v.Loaded {
		member.Delivery = v.currentDelivery(name, member)
		v.Loaded[name] = member
	}
	return v
}

func (a *Agent) lastSent() []string {
	switch {
	case a.Log.Declared == nil || a.Scope.CodeMode:
		return nil
	case a.collectedWithEntries():
		// A tool that is declared but not collected is one that the host is about to take away.
		return a.Collected
	}
	return a.Log.Declared.Names
}

func (v *View) inheritedHeader() bool {
	return v.Log.Declared != nil && v.Log.Declared.Seq < v.Inherited
}

func (v *View) frozen() bool { return v.Log.Phase == events.Frozen }

// members returns the log's set as the settings read it, with the loads that are about to be logged.
func (v *View) members() map[string]events.Member {
	budgets := v.Settings.Budgets
	hidesIdle := budgets.MaxActiveTools > 0 || budgets.MaxActiveSchemaBytes > 0
	members := make(map[string]events.Member, len(v.Log.Members))
	for name, member := range v.Log.Members {
		if !hidesIdle || !member.Idle {
			members[name] = member
		}
	}
	for _, added := range v.offered {
		for _, tool := range added {
			members[tool.Name] = events.Member{Revision: tool.Revision, Delivery: tool.Delivery, Fresh: true}
		}
	}
	return members
}

// RecordedSet is the loaded set as a new record states it.
func (v *View) RecordedSet() []string {
	members := v.members()
	maps.DeleteFunc(members, func(name string, m events.Member) bool { return m.Revision == "" && v.baseline[name] })
	return slices.Collect(maps.Keys(members))
}

// InBaseline reports whether a tool is visible without a load. That includes one
// which new settings would hide, but which was declared in this cycle.
func (v *View) InBaseline(name string) bool {
	_, loaded := v.Loaded[name]
	return v.baseline[name] || (v.frozen() && v.isDeclared[name] && !loaded && !names.IsEntry(name))
}

// Hidden reports whether a tool of the catalog has yet to be loaded.
func (v *View) Hidden(name string) bool {
	_, loaded := v.Loaded[name]
	return !loaded && !v.InBaseline(name)
}

// Visible returns the catalog's tools that need no load, sorted.
func (v *View) Visible() []string {
	visible := slices.AppendSeq(slices.Clone(v.declared), maps.Keys(v.baseline))
	visible = slices.DeleteFunc(visible, func(name string) bool { return !v.InBaseline(name) || v.Catalog.Get(name) == nil })
	slices.Sort(visible)
	return slices.Compact(visible)
}

// Active returns the loaded tools that the host still has, sorted.
func (v *View) Active() []*catalog.Tool {
	var active []*catalog.Tool
	for _, name := range slices.Sorted(maps.Keys(v.Loaded)) {
		if tool := v.Catalog.Get(name); tool != nil {
			active = append(active, tool)
		}
	}
	return active
}

// HiddenCount is the number of tools that have yet to be loaded.
func (v *View) HiddenCount() int { return len(v.Catalog.Tools) - len(v.Visible()) - len(v.Active()) }

// Advertised reports whether the model has been sent a loaded tool's definition.
func (v *View) Advertised(name string) bool {
	member, loaded := v.Loaded[name]
	return loaded && !member.Fresh
}

// Pending reports whether a tool that needs no load is missing from the request under way,
// because it came after the host had fixed that.
func (v *View) Pending(name string) bool {
	member, loaded := v.Loaded[name]
	wanted := v.InBaseline(name) || (loaded && member.Delivery == events.Native && !member.Fresh)
	return wanted && v.Collected != nil && !slices.Contains(v.Collected, name)
}

// Dropped returns the tools that the model knows of and the host no longer has, sorted.
func (v *View) Dropped() []string {
	known := slices.Collect(maps.Keys(v.Loaded))
	if v.frozen() {
		known = append(known, v.declared...)
	}
	known = slices.DeleteFunc(known, func(name string) bool { return names.IsEntry(name) || v.Catalog.Get(name) != nil })
	slices.Sort(known)
	return slices.Compact(known)
}

// Outdated reports whether the definition that the model has of a loaded tool differs from the host's.
func (v *View) Outdated(tool *catalog.Tool) bool {
	member, loaded := v.Loaded[tool.Name]
	// The revision in a header can't decide alone, since other plugins may reword a declaration.
	if !loaded || member.Revision == tool.Revision() {
		return false
	}
	if member.Delivery == events.Inline {
		return !member.Lost
	}
	return !v.Scope.Fixed && v.keepsWording(tool.Name) && v.Log.Declared.Revisions[tool.Name] != tool.Revision()
}

// keepsWording reports whether the next request must repeat a declaration byte for byte.
func (v *View) keepsWording(name string) bool {
	if !v.frozen() || !v.isDeclared[name] {
		return false
	}
	// A fork has the parent's header, but tools of its own under the same names.
	return !v.inheritedHeader() || !slices.Contains(v.Scope.Own, name)
}
