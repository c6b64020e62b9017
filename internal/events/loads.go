package events

import (
	"encoding/json"
	"maps"
	"slices"

	"dsh-tool-search/internal/names"
)

// Load is one tool of the loaded set.
type Load struct {
	// Revision is empty for a tool that was kept because it ran without the plugin.
	Revision string
	// Delivery is empty where the cache was lost anyway, so that either would do.
	Delivery Delivery
	Stage    Stage
	Cause    Cause
	// DefinedAt is the event that holds the tool's definition, or 0 if the model can read it in none.
	DefinedAt int
}

// Stage is how far a loaded tool has come in its cycle.
type Stage int

// The stages of a load.
const (
	// Unread lasts until the model is sent a request after the load.
	Unread Stage = iota
	Uncalled
	Called
	// Idle is a tool that an automatic compaction kept although it wasn't called.
	Idle
)

// mustStay reports whether every later record of the cycle has to hold the tool.
// Settings decide whether idle and adopted tools count as loaded, and they can change.
func (l Load) mustStay() bool { return l.Revision != "" && l.Stage != Idle }

// Breach is a record that broke the invariant.
type Breach struct {
	Seq  int
	Flaw Flaw
}

func (l *Log) updateLoads(change func(*Load)) {
	for name, load := range l.Loads {
		change(&load)
		l.Loads[name] = load
	}
}

func (l *Log) moveStage(from, to Stage) {
	l.updateLoads(func(load *Load) {
		if load.Stage == from {
			load.Stage = to
		}
	})
}

func (l *Log) applyReplaced(seqs []int) {
	replaced := func(_ string, seq int) bool { return slices.Contains(seqs, seq) }
	for _, seq := range seqs {
		delete(l.Activity.added, seq)
	}
	maps.DeleteFunc(l.Guidance, replaced)
	maps.DeleteFunc(l.Overview, replaced)
	l.updateLoads(func(load *Load) {
		if slices.Contains(seqs, load.DefinedAt) {
			load.DefinedAt = 0
		}
	})
}

// CallMeta is stored with a result of tool_call.
type CallMeta struct {
	// Name is the tool that it was for.
	Name string `json:"name"`
	// Digest is the same for calls with the same tool and arguments.
	Digest string `json:"digest,omitempty"`
}

func (l *Log) applyResult(event Event) {
	l.Activity.Results++
	call := CallMeta{Name: event.Name}
	if event.Name == names.ToolCall {
		call = CallMeta{}
		_ = json.Unmarshal(event.Meta, &call) // A call that was refused may have no meta.
	}
	switch {
	case event.Code == ToolNotLoaded:
		l.Wanted = append(l.Wanted, call.Name)
		l.Activity.noteDetour()
	case names.IsEntry(call.Name), event.Code == ToolNotAdvertised:
		l.Activity.noteDetour()
		l.Activity.noteLookup(event)
		if call.Name != names.ToolList && !event.Failed {
			l.applyRecord(event, SelectionType)
		}
	case call.Name != "" && event.Code.reachedTool():
		l.Activity.noteCall(call)
		l.markCalled(call.Name)
	}
}

// markCalled notes a call. A tool that ran without the plugin joins the set, so
// that installing into an old session takes nothing away that it uses.
func (l *Log) markCalled(name string) {
	if load, loaded := l.Loads[name]; loaded || !l.Declared.Ours() {
		load.Stage = Called
		l.Loads[name] = load
	}
}

func (l *Log) applyRecord(event Event, recordType string) {
	record, flaw := parseRecord(event.Meta, recordType)
	if record != nil {
		if slices.ContainsFunc(l.lastSet, func(name string) bool { return l.Loads[name].mustStay() && !record.holds(name) }) {
			flaw = Shrunk
		}
		l.lastSet = record.Set
		for _, tool := range record.Added {
			l.add(tool, event)
		}
		for _, section := range record.Guidance {
			l.Guidance[section] = event.Seq
		}
		for _, part := range record.Overview {
			l.Overview[part] = event.Seq
		}
	}
	if flaw != "" {
		l.Breaches = append(l.Breaches, Breach{event.Seq, flaw})
	}
}

func (l *Log) add(tool Added, event Event) {
	load := Load{Revision: tool.Revision, Delivery: tool.Delivery, Cause: tool.Cause}
	if before, wasLoaded := l.Loads[tool.Name]; wasLoaded && before.Stage != Idle {
		load.Stage, load.Cause = before.Stage, before.Cause
	}
	if event.Kind == Note && load.Stage == Unread {
		// A note is logged just before the request that carries it.
		load.Stage = Uncalled
	}
	// The model never reads a result inside a program.
	if tool.Delivery == Inline && !tool.InContext && !event.Nested {
		load.DefinedAt = event.Seq
	}
	l.Loads[tool.Name] = load
}
