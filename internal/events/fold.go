package events

import (
	"maps"
	"slices"
)

// Phase says how far the last logged header binds the next request.
type Phase int

// A cycle goes from Opening to Frozen, or from Compacted through Carried to Frozen.
const (
	// Opening is a new session or one just compacted by hand: no request yet.
	Opening Phase = iota
	// Compacted follows an automatic compaction, whose request is already assembled.
	Compacted
	// Carried means that the cycle's only request carried the old cycle's tools.
	Carried
	// Frozen means that what was declared must stay as it is.
	Frozen
)

// Log is what a session's events say. The zero value is an empty session.
type Log struct {
	// Loads is the loaded set, by name.
	Loads map[string]Load
	// Declared is the last header, or nil if that had no entries.
	Declared *Declared
	// Model is the last request's route.
	Model string
	Phase Phase
	// Cycle counts successful compactions.
	Cycle int
	Trust Trust
	// Steps and Results count those events, which a host has to announce for a load to work.
	Steps, Results int
	Breaches       []Breach

	nextSeq int
	lastSet []string
}

// Trust is what requireTrustedEpoch asks of a cycle.
type Trust int

// A cycle is trusted until it has a request without the entries.
const (
	Trusted Trust = iota
	Untrusted
	// CompactFailed and CompactEmpty say how a /compact since that request ended without compacting.
	CompactFailed
	CompactEmpty
)

// After returns the log with more events folded in, and leaves l as it was. An event that was already seen changes nothing.
func (l Log) After(events ...Event) Log {
	if len(events) == 0 {
		return l
	}
	loads := map[string]Load{}
	maps.Copy(loads, l.Loads)
	l.Loads, l.Breaches = loads, slices.Clip(l.Breaches)
	for _, event := range events {
		if event.Seq >= l.nextSeq {
			l.nextSeq = event.Seq + 1
			l.apply(event)
		}
	}
	return l
}

// NextSeq is the place of the next event.
func (l Log) NextSeq() int { return l.nextSeq }

func (l *Log) apply(event Event) {
	switch event.Kind {
	case Step:
		l.Steps++
		l.moveStage(Unread, Uncalled)
		if l.Phase == Carried {
			l.Phase = Frozen
		}
	case Header:
		l.applyHeader(event)
	case Result:
		l.Results++
		l.applyResult(event)
	case Replaced:
		l.applyReplaced(event.Seqs)
	case Compaction:
		if !event.Failed {
			l.openCycle(event.Manual)
		}
	case Command:
		if event.Name == "compact" && l.Trust != Trusted && l.Trust != CompactEmpty {
			l.Trust = CompactEmpty
			if event.Failed {
				l.Trust = CompactFailed
			}
		}
	}
}

func (l *Log) openCycle(manual bool) {
	l.Cycle++
	l.lastSet, l.Trust, l.Phase = nil, Trusted, Compacted
	if manual {
		l.Phase = Opening
		maps.DeleteFunc(l.Loads, func(_ string, load Load) bool { return load.Stage != Called })
		l.updateLoads(func(load *Load) { load.Delivery = "" })
	}
	// An unread tool was loaded by the very last response, and has had no chance to be called.
	l.moveStage(Uncalled, Idle)
	l.moveStage(Called, Uncalled)
}
