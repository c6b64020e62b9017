package events

import (
	"encoding/json"
	"slices"
)

// The identities of the stored formats, which docs/protocol.md describes. They have the same fields.
const (
	// SelectionType is the meta of a result of tool_search or tool_load.
	SelectionType = "tool-search/selection"
	// NoteType is in the source of a note.
	NoteType      = "tool-search/note"
	RecordVersion = 1
)

// Delivery is how a loaded tool's definition reaches the model.
type Delivery string

// The two deliveries.
const (
	Native Delivery = "native"
	Inline Delivery = "inline"
)

// Cause says why a tool was loaded that no entry was asked for.
type Cause string

// The causes of such a load.
const (
	// WasCalled is a hidden tool that the model called.
	WasCalled Cause = "called"
	// WasNamed is one that a message or a skill named.
	WasNamed Cause = "named"
)

// Record says what one result or note gave the model.
type Record struct {
	Type    string `json:"type"`
	Version int    `json:"version"`
	// Query is empty for a load by name.
	Query string  `json:"query"`
	Added []Added `json:"added"`
	// Set is the whole loaded set afterwards, sorted. Only Added grants anything.
	Set []string `json:"set"`
	// Guidance names the prompt sections whose text the event holds.
	Guidance []string `json:"guidance,omitempty"`
	// Overview holds a digest of each part of the overview that a note holds.
	Overview []string `json:"overview,omitempty"`
}

// Added is one tool of a record.
type Added struct {
	Name     string   `json:"name"`
	Revision string   `json:"revision"`
	Delivery Delivery `json:"delivery"`
	// InContext marks a definition that the result had no room for. A note brings it.
	InContext bool  `json:"inContext,omitempty"`
	Cause     Cause `json:"cause,omitempty"`
}

// NewRecord records that tools were added to a loaded set.
func NewRecord(recordType string, added []Added, before []string) *Record {
	set := append([]string{}, before...)
	for _, tool := range added {
		set = append(set, tool.Name)
	}
	slices.Sort(set)
	return &Record{Type: recordType, Version: RecordVersion, Added: append([]Added{}, added...), Set: slices.Compact(set)}
}

// Flaw is a way in which a record breaks the invariant.
type Flaw string

// The flaws of a record. The first two make it void.
const (
	Damaged Flaw = "damaged"
	Newer   Flaw = "newer"
	Shrunk  Flaw = "shrunk"
)

// parseRecord reads an event's meta. It returns neither a record nor a flaw for
// a meta that doesn't claim to be a record of that type.
func parseRecord(meta json.RawMessage, recordType string) (*Record, Flaw) {
	var record Record
	// Unmarshal fills in what it can, so the type is known even when other fields are wrong.
	err := json.Unmarshal(meta, &record)
	switch {
	case record.Type != recordType:
		return nil, ""
	case record.Version > RecordVersion:
		return nil, Newer
	case err != nil || !record.wellFormed():
		return nil, Damaged
	}
	return &record, ""
}

func (r *Record) wellFormed() bool {
	if r.Version != RecordVersion || (r.Type == SelectionType && len(r.Added) == 0) {
		return false
	}
	for i := 1; i < len(r.Set); i++ {
		if r.Set[i-1] >= r.Set[i] {
			return false
		}
	}
	return !slices.ContainsFunc(r.Added, func(tool Added) bool {
		return tool.Name == "" || tool.Revision == "" || (tool.Delivery != Native && tool.Delivery != Inline) || !r.holds(tool.Name)
	})
}

func (r *Record) holds(name string) bool {
	_, found := slices.BinarySearch(r.Set, name)
	return found
}
