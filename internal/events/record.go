package events

import (
	"encoding/json"
	"slices"
)

// The identity of the stored format, which docs/protocol.md describes.
const (
	RecordType    = "tool-search/selection"
	RecordVersion = 1
)

// Delivery is how a loaded tool's definition reaches the model.
type Delivery string

// The two deliveries.
const (
	Native Delivery = "native"
	Inline Delivery = "inline"
)

// Record is one growth of the loaded set, stored as the meta of the call's result.
type Record struct {
	Type    string `json:"type"`
	Version int    `json:"version"`
	// Query is empty for a load by name.
	Query string  `json:"query"`
	Added []Added `json:"added"`
	// Set is the whole loaded set afterwards, sorted. Only Added grants anything.
	Set []string `json:"set"`
}

// Added is one tool of a record.
type Added struct {
	Name     string   `json:"name"`
	Revision string   `json:"revision"`
	Delivery Delivery `json:"delivery"`
	// InContext marks guidance or a definition that the result had no room for.
	InContext bool `json:"inContext,omitempty"`
}

// NewRecord records that tools were added to a loaded set.
func NewRecord(query string, added []Added, before []string) *Record {
	set := slices.Clone(before)
	for _, tool := range added {
		set = append(set, tool.Name)
	}
	slices.Sort(set)
	return &Record{Type: RecordType, Version: RecordVersion, Query: query, Added: added, Set: slices.Compact(set)}
}

// Flaw is a way in which a record breaks the invariant.
type Flaw string

// The flaws of a record. The first two make it void.
const (
	Damaged Flaw = "damaged"
	Newer   Flaw = "newer"
	Shrunk  Flaw = "shrunk"
)

// parseRecord reads a result's meta. It returns neither a record nor a flaw for
// a meta that doesn't claim to be a selection.
func parseRecord(meta json.RawMessage) (*Record, Flaw) {
	var record Record
	// Unmarshal fills in what it can, so the type is known even when other fields are wrong.
	err := json.Unmarshal(meta, &record)
	switch {
	case record.Type != RecordType:
		return nil, ""
	case record.Version > RecordVersion:
		return nil, Newer
	case err != nil || !record.wellFormed():
		return nil, Damaged
	}
	return &record, ""
}

func (r *Record) wellFormed() bool {
	if r.Version != RecordVersion || len(r.Added) == 0 {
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
