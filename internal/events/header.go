package events

import (
	"slices"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
)

// Declared is a logged request header. It is immutable.
type Declared struct {
	Seq   int
	Model string
	// Names are in the order sent.
	Names []string
	// Entries are this plugin's entries as they were sent. There are none in a request that was made without it.
	Entries   []catalog.Definition
	Revisions map[string]string
}

// Ours reports whether there is a header, and it has this plugin's entries.
func (d *Declared) Ours() bool { return d != nil && len(d.Entries) > 0 }

// Has reports whether there is a header, and it declares a tool.
func (d *Declared) Has(name string) bool { return d != nil && slices.Contains(d.Names, name) }

func (l *Log) applyHeader(event Event) {
	l.SeriesEnded = l.SeriesEnded && !event.Series
	l.Rejections.Unanswered = false
	if l.Phase == Compacted {
		l.Phase = Carried
	} else {
		l.Phase = Frozen
	}
	l.Declared = &Declared{Seq: event.Seq, Model: event.Model, Names: event.Names}
	if !HasOurEntries(event.Tools) {
		l.Bare, l.Trust = l.Declared, Untrusted
		return
	}
	if l.Trust != Untrusted {
		// A session that was let go on because it couldn't be compacted is not stopped again.
		l.Trust = Trusted
	}
	if l.Phase == Frozen {
		l.Kept = copyOf(l.Kept)
		for _, name := range event.Names {
			if _, loaded := l.Loads[name]; !loaded && !names.IsEntry(name) {
				l.Kept[name] = true
			}
		}
	}
	l.Declared.Revisions = make(map[string]string, len(event.Tools))
	for _, tool := range event.Tools {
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
