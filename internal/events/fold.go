package events

import (
	"encoding/json"
	"maps"
	"slices"

	"dsh-tool-search/internal/entrydef"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/refusal"
)

// Member is one tool of the loaded set.
type Member struct {
	// Revision is empty for a tool that was kept because it ran without the plugin.
	Revision string
	// Delivery is empty where the cache was lost anyway, so that either would do.
	Delivery Delivery
	// Fresh is set until the model has been sent a request after the load.
	Fresh bool
	// Lost is set once no result in the model's view holds the tool's guidance or definition.
	Lost bool
	// Unguided is set once any load's result is lost: tools share guidance, which only the first load brings.
	Unguided bool
	// Idle marks a tool that an automatic compaction kept although it wasn't called.
	Idle bool
	// Called is set once the tool has run in this cycle.
	Called bool

	resultSeq int
}

// mustStay reports whether every later record of the cycle has to hold the tool.
// Settings decide whether idle and adopted tools count as loaded, and they can change.
func (m Member) mustStay() bool { return m.Revision != "" && !m.Idle }

// awaitingResult is the resultSeq of a load inside a program that hasn't ended.
const awaitingResult = -1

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

// Declared is a logged request header that has this plugin's entries.
type Declared struct {
	Seq     int
	Wording entrydef.Wording
	// Names are in the order sent.
	Names     []string
	Revisions map[string]string
}

// Breach is a record that broke the invariant.
type Breach struct {
	Seq  int
	Flaw Flaw
}

// State is what a session's log says. The zero value is an empty session.
type State struct {
	Members map[string]Member
	// Declared is the last header, or nil if that had no entries.
	Declared *Declared
	// Model is the last request's route.
	Model string
	Phase Phase
	// Cycle counts successful compactions.
	Cycle int
	// Untrusted is set when the cycle has a request without the entries.
	Untrusted bool
	// CompactEmpty and CompactFailed say how a /compact since then ended without compacting.
	CompactEmpty, CompactFailed bool
	Breaches                    []Breach

	nextSeq int
	lastSet []string
}

// Apply folds one event in. An event that was already seen changes nothing.
func (s *State) Apply(event Event) {
	if event.Seq < s.nextSeq {
		return
	}
	s.nextSeq = event.Seq + 1
	if s.Members == nil {
		s.Members = map[string]Member{}
	}
	switch event.Kind {
	case Step:
		s.update(func(m *Member) { m.Fresh = false })
		if s.Phase == Carried {
			s.Phase = Frozen
		}
	case Header:
		s.applyHeader(event)
	case Result:
		s.applyResult(event)
	case Replaced:
		s.applyReplaced(event.Seqs)
	case Compaction:
		if !event.Failed {
			s.openCycle(event.Manual)
		}
	case Command:
		if event.Name == "compact" && s.Untrusted {
			s.CompactEmpty, s.CompactFailed = s.CompactEmpty || !event.Failed, event.Failed
		}
	}
}

func (s *State) update(change func(*Member)) {
	for name, member := range s.Members {
		change(&member)
		s.Members[name] = member
	}
}

func (s *State) applyReplaced(seqs []int) {
	anyLost := false
	s.update(func(m *Member) {
		m.Lost = m.Lost || slices.Contains(seqs, m.resultSeq)
		anyLost = anyLost || m.Lost
	})
	s.update(func(m *Member) { m.Unguided = m.Unguided || anyLost })
}

func (s *State) applyHeader(event Event) {
	s.Model = event.Model
	if s.Phase == Compacted {
		s.Phase = Carried
	} else {
		s.Phase = Frozen
	}
	wording, ours := entrydef.Recognise(event.Tools)
	if !ours {
		s.Declared, s.Untrusted, s.CompactEmpty, s.CompactFailed = nil, true, false, false
		return
	}
	if s.CompactEmpty || s.CompactFailed {
		// The session was let go on because it couldn't be compacted. Don't stop it again.
		s.Untrusted, s.CompactEmpty, s.CompactFailed = false, false, false
	}
	s.Declared = &Declared{Seq: event.Seq, Wording: wording, Revisions: make(map[string]string, len(event.Tools))}
	for _, tool := range event.Tools {
		s.Declared.Names = append(s.Declared.Names, tool.Name)
		s.Declared.Revisions[tool.Name] = tool.Revision()
	}
}

func (s *State) applyResult(event Event) {
	switch event.Name {
	case names.ToolSearch, names.ToolLoad:
		s.applyRecord(event)
	case names.ToolCall:
		var meta struct{ Name string }
		if reachedTool(event.Code) && json.Unmarshal(event.Meta, &meta) == nil {
			s.markCalled(meta.Name, false)
		}
	default:
		if reachedTool(event.Code) && !names.IsEntry(event.Name) {
			s.markCalled(event.Name, s.Declared == nil)
		}
	}
	if !event.Nested {
		s.update(func(m *Member) {
			if m.resultSeq == awaitingResult {
				// A program that failed may have been cut off before its definitions were attached.
				m.resultSeq, m.Lost = event.Seq, m.Lost || event.Failed
			}
		})
	}
}

func reachedTool(code string) bool {
	switch refusal.Code(code) {
	case refusal.ToolNotLoaded, refusal.ToolNotAdvertised, refusal.ToolUnavailable, "UNKNOWN_TOOL", "ABORTED_BEFORE_DISPATCH":
		return false
	default:
		return true
	}
}

// markCalled notes a call. A tool that ran without the plugin joins the set, so
// that installing into an old session takes nothing away that it uses.
func (s *State) markCalled(name string, adopt bool) {
	member, loaded := s.Members[name]
	if !loaded && (!adopt || name == "") {
		return
	}
	member.Called, member.Idle, member.Lost = true, false, member.Lost || !loaded
	s.Members[name] = member
}

func (s *State) applyRecord(event Event) {
	if event.Failed {
		return
	}
	record, flaw := parseRecord(event.Meta)
	if record != nil {
		if slices.ContainsFunc(s.lastSet, func(name string) bool { return s.Members[name].mustStay() && !record.holds(name) }) {
			flaw = Shrunk
		}
		s.lastSet = record.Set
		for _, tool := range record.Added {
			before, wasLoaded := s.Members[tool.Name]
			s.Members[tool.Name] = Member{
				Revision: tool.Revision, Delivery: tool.Delivery, Lost: tool.InContext,
				Fresh: !wasLoaded || before.Idle || before.Fresh, Called: before.Called, resultSeq: awaitingResult,
			}
		}
	}
	if flaw != "" {
		s.Breaches = append(s.Breaches, Breach{event.Seq, flaw})
	}
}

func (s *State) openCycle(manual bool) {
	s.Cycle++
	s.lastSet = nil
	s.Untrusted, s.CompactEmpty, s.CompactFailed = false, false, false
	s.Phase = Compacted
	if manual {
		s.Phase = Opening
		maps.DeleteFunc(s.Members, func(_ string, m Member) bool { return !m.Called })
		s.update(func(m *Member) { m.Delivery = "" })
	}
	// A tool loaded by the very last response has had no chance to be called.
	s.update(func(m *Member) { m.Idle, m.Called = !m.Called && !m.Fresh, false })
}
