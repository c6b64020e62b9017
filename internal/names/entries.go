package names

import "slices"

// The names of the entries, which are the plugin's own tools.
const (
	ToolSearch = "tool_search"
	// OtherToolSearch takes the place of ToolSearch where a provider refuses that name.
	OtherToolSearch = "dsh_tool_search"
	ToolList        = "tool_list"
	ToolLoad        = "tool_load"
	ToolCall        = "tool_call"
)

// Entries lists every entry's name.
var Entries = []string{ToolSearch, OtherToolSearch, ToolList, ToolLoad, ToolCall}

// IsEntry reports whether name is an entry's.
func IsEntry(name string) bool { return slices.Contains(Entries, name) }
