package habits

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
)

const (
	// Version is that of the stored format, which docs/protocol.md describes.
	Version = 1
	// workspacesPerShard bounds the store. The workspace that was used longest ago goes first.
	workspacesPerShard = 96
)

// Shard is one of the sixteen stored records. It holds the workspaces whose key starts with the same digit,
// so that a session reads and writes only a small part of the store.
type Shard struct {
	Version int `json:"version"`
	// Workspaces are by a digest of their path.
	Workspaces map[string]Workspace `json:"workspaces"`
}

// ReadWorkspace reads a stored workspace. A damaged one is empty.
func ReadWorkspace(stored json.RawMessage) Workspace {
	var workspace Workspace
	if json.Unmarshal(stored, &workspace) != nil {
		return Workspace{}
	}
	return workspace
}

// With returns the shard with a workspace put in. One without any sessions is taken out.
func (s Shard) With(key string, workspace Workspace) Shard {
	others := slices.SortedFunc(maps.Keys(s.Workspaces), func(a, b string) int {
		return cmp.Or(cmp.Compare(s.Workspaces[b].Date, s.Workspaces[a].Date), cmp.Compare(a, b))
	})
	others = without(others, key)
	next := Shard{Version, map[string]Workspace{}}
	for _, other := range others[:min(len(others), workspacesPerShard-1)] {
		next.Workspaces[other] = s.Workspaces[other]
	}
	if len(workspace.Sessions) > 0 {
		next.Workspaces[key] = workspace
	}
	return next
}
