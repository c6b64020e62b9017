package events

import (
	"slices"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
)

// Declared is a logged request header that has this plugin's entries.
type Declared struct {
	Seq int
	// Entries are the entries' definitions as they were sent.
	Entries []catalog.Definition
	// Names are in the order sent.
	Names     []string
	Revisions map[string]string
}

func (l *Log) applyHeader(event Event) {
	l.Model = event.Model
	if l.Phase == Compacted {
		l.Phase = Carried
	} else {
		l.Phase = Frozen
	}
	if !HasOurEntries(event.Tools) {
		l.Declared, l.Trust = nil, Untrusted
		return
	}
	if l.Trust != Untrusted {
		// A session that was let go on because it couldn't be compacted is not stopped again.
		l.Trust = Trusted
	}
	l.Declared = &Declared{Seq: event.Seq, Revisions: make(map[string]string, len(event.Tools))}
	for _, tool := range event.Tools {
		l.Declared.Names = append(l.Declared.Names, tool.Name)
		l.Declared.Revisions[tool.Name] = tool.Revision()
		if names.IsEntry(tool.Name) {
			l.Declared.Entries = append(l.Declared.Entries, tool)
		}
	}
}

// HasOurEntries tells this plugin's requests from those of older plugins, whose entries have the same names.
// It goes by arguments, which stay when a description is reworded. Saved sessions hold these, so later releases keep them.
func HasOurEntries(declared []catalog.Definition) bool {
	takes := func(entry string, arguments ...string) bool {
		at := slices.IndexFunc(declared, func(tool catalog.Definition) bool { return tool.Name == entry })
		return at >= 0 && !slices.ContainsFunc(arguments, func(path string) bool {
			return !gjson.GetBytes(declared[at].Parameters, "properties."+path).Exists()
		})
	}
	return takes(names.ToolLoad, "names") && takes(names.ToolList, "category", "cursor", "limit", `view.enum.#(=="state")`)
}
