package events

import (
	"encoding/json"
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
	Shown    Shown

	resultSeq int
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

// Shown is how much of what came with a load the model can still read.
type Shown int

// Tools share guidance, which only the first load brings, so any lost result may have held it.
const (
	ShownWhole Shown = iota
	ShownWithoutGuidance
	NotShown
)

// mustStay reports whether every later record of the cycle has to hold the tool.
// Settings decide whether idle and adopted tools count as loaded, and they can change.
func (l Load) mustStay() bool { return l.Revision != "" && l.Stage != Idle }

// awaitingResult is the resultSeq of a load inside a program that hasn't ended.
const awaitingResult = -1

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
	anyLost := false
	l.updateLoads(func(load *Load) {
		if slices.Contains(seqs, load.resultSeq) {
			load.Shown = NotShown
		}
		anyLost = anyLost || load.Shown == NotShown
	})
	if anyLost {
		l.updateLoads(func(load *Load) { load.Shown = max(load.Shown, ShownWithoutGuidance) })
	}
}

func (l *Log) applyResult(event Event) {
	switch {
	case event.Name == names.ToolSearch || event.Name == names.ToolLoad:
		if !event.Failed {
			l.applyRecord(event.Seq, event.Meta)
		}
	case !event.Code.reachedTool():
	case event.Name == names.ToolCall:
		var meta struct{ Name string }
		if json.Unmarshal(event.Meta, &meta) == nil {
			l.markCalled(meta.Name, false)
		}
	case !names.IsEntry(event.Name):
		l.markCalled(event.Name, l.Declared == nil)
	}
	if !event.Nested {
		l.updateLoads(func(load *Load) {
			if load.resultSeq != awaitingResult {
				return
			}
			load.resultSeq = event.Seq
			if event.Failed {
				// A program that failed may have been cut off before its definitions were attached.
				load.Shown = NotShown
			}
		})
	}
}

// markCalled notes a call. A tool that ran without the plugin joins the set, so
// that installing into an old session takes nothing away that it uses.
func (l *Log) markCalled(name string, adopt bool) {
	load, loaded := l.Loads[name]
	if !loaded {
		if !adopt || name == "" {
			return
		}
		load.Shown = NotShown
	}
	load.Stage = Called
	l.Loads[name] = load
}

func (l *Log) applyRecord(seq int, meta json.RawMessage) {
	record, flaw := parseRecord(meta)
	if record != nil {
		if slices.ContainsFunc(l.lastSet, func(name string) bool { return l.Loads[name].mustStay() && !record.holds(name) }) {
			flaw = Shrunk
		}
		l.lastSet = record.Set
		for _, tool := range record.Added {
			load := Load{Revision: tool.Revision, Delivery: tool.Delivery, resultSeq: awaitingResult}
			if before, wasLoaded := l.Loads[tool.Name]; wasLoaded && before.Stage != Idle {
				load.Stage = before.Stage
			}
			if tool.InContext {
				load.Shown = NotShown
			}
			l.Loads[tool.Name] = load
		}
	}
	if flaw != "" {
		l.Breaches = append(l.Breaches, Breach{seq, flaw})
	}
}
