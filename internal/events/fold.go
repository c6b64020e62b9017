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
	// Guidance and Overview say which event holds each section's text and each part of the overview, while the model can still read it.
	Guidance, Overview map[string]int
	// Wanted are the hidden tools that the last response called, as it named them.
	Wanted []string
	// Prompt is the start of the user's latest message.
	Prompt string

	// Declared is the last header, and Bare the cycle's last one without the entries. Each is nil if there is none.
	Declared, Bare *Declared
	// Kept are the tools that our requests in this cycle declared without a load. The map is replaced, never changed.
	Kept map[string]bool
	// SeriesEnded is set from a compaction until a header starts a new series.
	SeriesEnded bool
	Rejections  Rejections
	Activity    Activity

	Phase Phase
	// Cycle counts successful compactions.
	Cycle    int
	Trust    Trust
	Breaches []Breach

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
	l.Loads, l.Guidance, l.Overview = copyOf(l.Loads), copyOf(l.Guidance), copyOf(l.Overview)
	l.Activity = l.Activity.copy()
	l.Wanted, l.Breaches = slices.Clip(l.Wanted), slices.Clip(l.Breaches)
	for _, event := range events {
		if event.Seq >= l.nextSeq {
			l.nextSeq = event.Seq + 1
			l.apply(event)
		}
	}
	return l
}

// copyOf returns a map that can be written to, also for nil.
func copyOf[K comparable, V any](original map[K]V) map[K]V {
	copied := make(map[K]V, len(original))
	maps.Copy(copied, original)
	return copied
}

// NextSeq is the place of the next event.
func (l Log) NextSeq() int { return l.nextSeq }

func (l *Log) apply(event Event) {
	switch event.Kind {
	case Prompt:
		l.Prompt = event.Text
		l.Activity.breakLoops()
	case Step:
		l.Activity.startStep()
		l.Wanted = nil
		l.moveStage(Unread, Uncalled)
		if l.Phase == Carried {
			l.Phase = Frozen
		}
	case Header:
		l.applyHeader(event)
	case Note:
		l.Activity.added[event.Seq] = event.Bytes
		l.applyRecord(event, NoteType)
	case Reply:
		l.Rejections.accept(l.Declared)
		l.Activity.noteReply(event.Tokens, l.Declared, l.Declared.Ours() || len(l.Overview) > 0)
	case TurnEnd:
		l.Activity.endTurn()
		l.Rejections.judge(event, l.Declared)
	case Result:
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
	l.Kept, l.Activity.previous = nil, nil
	l.lastSet, l.Bare, l.Trust, l.Phase, l.SeriesEnded = nil, nil, Trusted, Compacted, true
	if manual {
		l.Phase = Opening
		maps.DeleteFunc(l.Loads, func(_ string, load Load) bool { return load.Stage != Called })
		l.updateLoads(func(load *Load) { load.Delivery = "" })
	}
	// An unread tool was loaded by the very last response, and has had no chance to be called.
	l.moveStage(Uncalled, Idle)
	l.moveStage(Called, Uncalled)
}
