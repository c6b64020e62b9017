package visibility

import (
	"maps"
	"slices"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
)

// View is one agent's tools at one moment. It is only ever read.
type View struct {
	Facts
	Log events.Log

	// last is the plan before this moment, or the zero Plan.
	last     Plan
	baseline *Baseline
	// loaded is the loaded set, each with the delivery that it has now. It can
	// hold tools that the host has dropped, but none that is withheld or in the baseline.
	loaded map[string]events.Load
	// declared are the tools that the model was last sent and may still have, in order.
	declared   []string
	isDeclared map[string]bool
	// frozen is set while what was declared must stay as it is.
	frozen     bool
	searchName string
	// habitual are the learned tools that this cycle starts with, until a header has them.
	habitual []string
	// hiddenSections are the sections that leave the prompt.
	hiddenSections []string
}

// NewView works out what an agent sees. baseline is one to use again if it still holds, or nil.
func NewView(facts Facts, log events.Log, last Plan, baseline *Baseline) *View {
	v := &View{Facts: facts, Log: log, last: last, baseline: baseline.For(facts), isDeclared: map[string]bool{}}
	v.frozen = v.isFrozen()
	v.searchName = v.chooseSearchName()
	for _, name := range v.lastSent() {
		if v.mayStayDeclared(name) {
			v.declared, v.isDeclared[name] = append(v.declared, name), true
		}
	}
	v.loaded = map[string]events.Load{}
	for name, load := range v.loggedLoads() {
		if !v.baseline.tools[name] && !v.Scope.Withholds(name) {
			load.Delivery = v.currentDelivery(name, load)
			v.loaded[name] = load
		}
	}
	v.habitual = v.startingHabits()
	v.hiddenSections = v.findHiddenSections()
	return v
}

// Say puts a phrase in the agent's language.
func (v *View) Say(phrase text.Phrase, args ...any) string {
	if v.searchName != names.ToolSearch {
		phrase = phrase.Renaming(names.ToolSearch, v.searchName)
	}
	return phrase.In(v.Settings.Language, args...)
}

// SpokenIn returns the view for a person who reads another language than the model.
func (v View) SpokenIn(language text.Locale) *View {
	v.Settings = &Settings{v.Settings.Config, language}
	return &v
}

// hidesIdle reports whether an automatic compaction frees the room of the loaded tools that were not called.
func (v *View) hidesIdle() bool {
	return v.Settings.Budgets.MaxActiveTools > 0 || v.Settings.Budgets.MaxActiveSchemaBytes > 0
}

// loggedLoads returns the log's loaded set as the settings read it.
func (v *View) loggedLoads() map[string]events.Load {
	if !v.hidesIdle() {
		return v.Log.Loads
	}
	loads := maps.Clone(v.Log.Loads)
	maps.DeleteFunc(loads, func(_ string, load events.Load) bool { return load.Stage == events.Idle })
	return loads
}

// RecordedSet is the loaded set as a new record states it.
func (v *View) RecordedSet() []string {
	var set []string
	for name, load := range v.loggedLoads() {
		if load.Revision != "" || !v.baseline.tools[name] {
			set = append(set, name)
		}
	}
	return set
}

// LoadOf returns a tool's load, and whether it is loaded.
func (v *View) LoadOf(name string) (events.Load, bool) {
	load, loaded := v.loaded[name]
	return load, loaded
}

// IsLoaded reports whether a tool is in the loaded set.
func (v *View) IsLoaded(name string) bool {
	_, loaded := v.loaded[name]
	return loaded
}

// IsInline reports whether a tool is loaded and not declared.
func (v *View) IsInline(name string) bool { return v.loaded[name].Delivery == events.Inline }

// LoadedNames returns the loaded set, sorted.
func (v *View) LoadedNames() []string { return slices.Sorted(maps.Keys(v.loaded)) }

// InBaseline reports whether a tool is visible without a load. That includes any other that
// this cycle declared without one: a habit, or a tool that new settings or a grown catalog would hide.
func (v *View) InBaseline(name string) bool {
	if v.baseline.tools[name] || slices.Contains(v.habitual, name) {
		return true
	}
	kept := v.frozen && (v.isDeclared[name] || v.Log.Kept[name])
	return kept && !v.IsLoaded(name) && !names.IsEntry(name) && !v.Withdrawn(name)
}

// Hidden reports whether a tool of the catalog has yet to be loaded.
func (v *View) Hidden(name string) bool { return !v.IsLoaded(name) && !v.InBaseline(name) }

// Visible returns the catalog's tools that need no load, sorted.
func (v *View) Visible() []string {
	visible := slices.AppendSeq(slices.Concat(v.declared, v.habitual), maps.Keys(v.baseline.tools))
	visible = slices.AppendSeq(visible, maps.Keys(v.Log.Kept))
	visible = slices.DeleteFunc(visible, func(name string) bool { return !v.InBaseline(name) || v.Catalog.Get(name) == nil })
	slices.Sort(visible)
	return slices.Compact(visible)
}

// Active returns the loaded tools that the host still has, sorted.
func (v *View) Active() []*catalog.Tool {
	var active []*catalog.Tool
	for _, name := range v.LoadedNames() {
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
	load, loaded := v.loaded[name]
	return loaded && load.Stage != events.Unread
}

// Dropped returns the tools that the model knows of and the host no longer has, sorted.
func (v *View) Dropped() []string {
	known := v.LoadedNames()
	if v.frozen {
		known = append(known, v.declared...)
	}
	known = slices.DeleteFunc(known, func(name string) bool { return names.IsEntry(name) || v.Catalog.Get(name) != nil })
	slices.Sort(known)
	return slices.Compact(known)
}

// Outdated reports whether the definition that the model has of a loaded tool differs from the host's.
func (v *View) Outdated(tool *catalog.Tool) bool {
	load, loaded := v.loaded[tool.Name]
	// The revision in a header can't decide alone, since other plugins may reword a declaration.
	if !loaded || load.Revision == tool.Revision() {
		return false
	}
	if load.Delivery == events.Inline {
		return load.DefinedAt != 0
	}
	return !v.Scope.Fixed && v.keepsWording(tool.Name) && v.Log.Declared.Revisions[tool.Name] != tool.Revision()
}
