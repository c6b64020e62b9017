package visibility

import (
	"encoding/json"
	"slices"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/mention"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
)

// unaskedLoads returns the loads that the next request's note makes, though no entry was asked for them.
func (v *View) unaskedLoads() []events.Added {
	var loads []events.Added
	var loading []string
	add := func(tool *catalog.Tool, cause events.Cause) {
		if v.awaitsLoad(tool) && !slices.Contains(loading, tool.Name) && v.OverBudget(append(loading, tool.Name)) == nil {
			loading = append(loading, tool.Name)
			loads = append(loads, events.Added{Name: tool.Name, Revision: tool.Revision(), Cause: cause})
		}
	}
	for _, name := range v.Log.Wanted {
		if tools := v.Catalog.Spelt(name); len(tools) == 1 {
			add(tools[0], events.WasCalled)
		}
	}
	if v.Settings.LoadOnSearch {
		for _, heard := range v.Heard {
			for _, tool := range mention.Find(v.Catalog, heard, v.awaitsLoad) {
				add(tool, events.WasNamed)
			}
		}
	}
	for i, load := range loads {
		loads[i].Delivery = v.noteDelivery(load.Name)
	}
	return loads
}

// WantedFits returns the refusal that keeps a call of a hidden tool from loading it, or nil.
func (v *View) WantedFits(tool *catalog.Tool) *Refusal {
	loading := []string{tool.Name}
	for _, load := range v.unaskedLoads() {
		if load.Name != tool.Name {
			loading = append(loading, load.Name)
		}
	}
	return v.OverBudget(loading)
}

// awaitsLoad reports whether a tool is hidden, or was unmasked ahead of the note that is to load it.
func (v *View) awaitsLoad(tool *catalog.Tool) bool {
	name := tool.Name
	unmaskedAhead := v.isDeclared[name] && !v.Log.Declared.Has(name) && !v.baseline.tools[name] && !v.IsLoaded(name) &&
		!slices.Contains(v.habitual, name)
	return (v.Hidden(name) || unmaskedAhead) && !v.Unloadable(tool)
}

// noteDelivery chooses how a tool reaches the model in the very request that the note is part of.
func (v *View) noteDelivery(name string) events.Delivery {
	switch {
	case !v.Preparing || v.Collected == nil:
		return v.DeliveryFor(name)
	case slices.Contains(v.Collected, names.ToolCall) && !slices.Contains(v.Collected, name):
		return events.Inline
	case v.Scope.CodeMode:
		return v.DeliveryFor(name)
	}
	return events.Native
}

// withLoads returns the view in which some more tools are loaded, and their definitions have yet to be shown.
func (v *View) withLoads(loads []events.Added) *View {
	record := events.NewRecord(events.NoteType, loads, v.RecordedSet())
	for i := range record.Added {
		record.Added[i].InContext = true
	}
	log := v.Log.After(events.Event{Kind: events.Note, Seq: v.Log.NextSeq(), Meta: json.RawMessage(text.JSON(record))})
	return NewView(v.Facts, log, v.last, v.baseline)
}
