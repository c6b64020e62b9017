package walk_test

import (
	"maps"
	"slices"

	"dsh-tool-search/test/harness"
)

// knownFaults are the walk's only exemptions: ways in which the plugin still breaks a promise.
// The walk counts them and goes on. Whoever fixes one deletes it here.
var knownFaults = []knownFault{
	{
		name:    "the runtime context is sent again whole, with its definitions",
		breaks:  []rule{messageRepeats},
		applies: func(*walk, *session, string) bool { return true },
	},
	{
		name:   "declarations and guidance thaw after the request that follows an automatic compaction",
		breaks: []rule{declarationMoved, systemChanged},
		applies: func(w *walk, s *session, _ string) bool {
			// A later host applies the plan one request later still.
			since := s.past.sinceAutoCompaction
			return s.past.autoCompacted && (since == 1 || since == 2 && w.laterHost)
		},
	},
	{
		name:   "on Flash, every load misses the cache after /compact and then a resume or a fork",
		breaks: []rule{addedAtTheStart},
		applies: func(_ *walk, s *session, _ string) bool {
			return s.last.Model == harness.Flash && s.past.reopenedAfterCompact
		},
	},
	{
		name:   "on Flash, loading a tool that an automatic compaction hid misses the cache",
		breaks: []rule{addedAtTheStart},
		applies: func(_ *walk, s *session, tool string) bool {
			return s.last.Model == harness.Flash && slices.Contains(s.past.uncalled, tool)
		},
	},
	{
		name:   "a budget takes away a tool that an automatic compaction kept uncalled, though the model has been shown it since",
		breaks: []rule{notCallable},
		applies: func(w *walk, s *session, tool string) bool {
			return w.settings.maxActiveTools > 0 && slices.Contains(s.past.uncalled, tool)
		},
	},
	{
		name:   "an unpinned tool that is reported as already loaded comes back hidden, once it has left a request",
		breaks: []rule{notCallable},
		applies: func(w *walk, s *session, tool string) bool {
			return slices.Contains(s.past.pinned, tool) && !slices.Contains(w.settings.pins, tool) && !s.loaded[tool]
		},
	},
}

type knownFault struct {
	name    string
	breaks  []rule
	applies func(w *walk, s *session, tool string) bool
}

// history is what the known faults need to know of a session since its last /compact. No check reads it.
type history struct {
	compactedByHand, reopenedAfterCompact bool
	autoCompacted                         bool
	// sinceAutoCompaction is 0 at the request that follows the summary.
	sinceAutoCompaction int
	// uncalled are the tools that had not run when an automatic compaction came.
	uncalled []string
	// pinned are the tools that were pinned at any request.
	pinned []string
}

func (s *session) noteRequest(pins []string) {
	s.past.sinceAutoCompaction++
	s.past.pinned = slices.Concat(s.past.pinned, pins)
}

func (s *session) noteAutoCompaction() {
	uncalled := slices.DeleteFunc(slices.Collect(maps.Keys(s.earned)), func(name string) bool { return s.ran[name] })
	s.past.uncalled = slices.Concat(s.past.uncalled, uncalled)
	s.past.autoCompacted, s.past.sinceAutoCompaction = true, 0
}
