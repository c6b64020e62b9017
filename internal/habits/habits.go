// Package habits learns which tools the sessions of a workspace call, and which of them pay for being declared from the start.
// It keeps names and counts only.
package habits

import (
	"cmp"
	"maps"
	"slices"
)

const (
	// MaxBytes is the most that the learned definitions may come to.
	MaxBytes = 12_000
	// window is how many of the latest sessions count, and a tool is forgotten when none of the last idleSessions has called it.
	window       = 40
	idleSessions = 20
	// One call may be chance.
	fewestSessions = 2
	// roundTripBytes is the size of definition that costs a session as much as one search for it, time included.
	// It is this large because an unchanged tool list is read from the cache, also in a session's first request.
	roundTripBytes = 40_000
	// A learned tool counts for more than a new one, so that the list changes seldom.
	learnedBonus = 2.0
	// toolsPerSession bounds a workspace's record.
	toolsPerSession = 30
)

// Workspace is what is known of one working folder.
type Workspace struct {
	// Label is the folder's own name, and Date the day of its last turn.
	Label string `json:"label"`
	Date  string `json:"date"`
	// Sessions are the latest ones, newest first.
	Sessions []Session `json:"sessions"`
	// Bytes holds the size of each called tool's definition.
	Bytes map[string]int `json:"bytes,omitempty"`
	// Learned are declared from the start of a session, the best first.
	Learned []string `json:"learned,omitempty"`
}

// Session is the part of a session that counts.
type Session struct {
	// ID is a digest of the session's id. A subagent has its parent's.
	ID     string   `json:"id"`
	Called []string `json:"called,omitempty"`
	// Rejected are tools that had to leave the tool list before the provider would take it.
	Rejected []string `json:"rejected,omitempty"`
}

// Turn is what one turn adds.
type Turn struct {
	// Called holds the size of each tool outside the baseline that ran.
	Called   map[string]int `json:"called,omitempty"`
	Rejected []string       `json:"rejected,omitempty"`
	// Accepted are tools outside the baseline that the provider took, which clears them of an earlier suspicion.
	Accepted []string `json:"accepted,omitempty"`
}

// Uses counts the sessions that called a tool.
func (w Workspace) Uses(name string) int { return uses(w.Sessions, name) }

func uses(sessions []Session, name string) int {
	count := 0
	for _, session := range sessions {
		if slices.Contains(session.Called, name) {
			count++
		}
	}
	return count
}

// After returns the workspace once a session has taken a turn.
func (w Workspace) After(sessionID string, turn Turn) Workspace {
	current := Session{ID: sessionID}
	var others []Session
	for _, session := range w.Sessions {
		session.Rejected = without(session.Rejected, turn.Accepted...)
		if session.ID == sessionID {
			current = session
		} else {
			others = append(others, session)
		}
	}
	current.Called = union(current.Called, slices.Sorted(maps.Keys(turn.Called)))
	current.Rejected = union(current.Rejected, turn.Rejected)
	w.Sessions = append([]Session{current}, others[:min(len(others), window-1)]...)
	sizes := map[string]int{}
	for _, session := range w.Sessions {
		for _, name := range session.Called {
			sizes[name] = cmp.Or(turn.Called[name], w.Bytes[name])
		}
	}
	w.Bytes = sizes
	w.Learned = w.learn()
	return w
}

// learn returns the tools that save the most for their size, as many as fit.
func (w Workspace) learn() []string {
	worth := map[string]float64{}
	for name, size := range w.Bytes {
		rejected := slices.ContainsFunc(w.Sessions, func(session Session) bool { return slices.Contains(session.Rejected, name) })
		if rejected || uses(w.Sessions[:min(len(w.Sessions), idleSessions)], name) == 0 {
			continue
		}
		gain := float64(w.Uses(name)) / float64(len(w.Sessions)) * roundTripBytes / float64(max(size, 1))
		if slices.Contains(w.Learned, name) {
			worth[name] = gain * learnedBonus
		} else if w.Uses(name) >= fewestSessions {
			worth[name] = gain
		}
	}
	var learned []string
	room := MaxBytes
	for _, name := range slices.SortedFunc(maps.Keys(worth), func(a, b string) int { return cmp.Or(cmp.Compare(worth[b], worth[a]), cmp.Compare(a, b)) }) {
		if worth[name] >= 1 && w.Bytes[name] <= room {
			learned, room = append(learned, name), room-w.Bytes[name]
		}
	}
	return learned
}

// Without returns the workspace as if a tool had never been called.
func (w Workspace) Without(name string) Workspace {
	w.Sessions, w.Bytes = slices.Clone(w.Sessions), maps.Clone(w.Bytes)
	for i, session := range w.Sessions {
		w.Sessions[i].Called = without(session.Called, name)
	}
	delete(w.Bytes, name)
	w.Learned = without(w.Learned, name)
	return w
}

func without(names []string, unwanted ...string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(unwanted, name) })
}

func union(names, more []string) []string {
	all := slices.Concat(names, without(more, names...))
	return all[:min(len(all), toolsPerSession)]
}
