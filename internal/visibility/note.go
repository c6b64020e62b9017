package visibility

import (
	"slices"
	"strings"

	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
)

// summaryBytes keeps a summary within what the host shows of it.
const summaryBytes = 110

// Note is a message from the plugin to the model. Unlike the runtime context, the host never sends it again.
type Note struct {
	Text string `json:"text"`
	// Summary is the line that the user sees in the conversation.
	Summary string `json:"summary"`
	// Record is stored with the message.
	Record *events.Record `json:"record,omitempty"`
}

// framed marks a note off from the user's own words, since the host gives both the same role.
func framed(body string) string { return "<tool-search>\n" + body + "\n</tool-search>" }

// note returns all that the model needs and can't read anywhere, or nil. unasked are the loads that it makes.
func (v *View) note(unasked []events.Added) *Note {
	// The overview leads, so that it is in the prefix that a user's sessions share.
	overviewParts, overview := v.unreadOverview()
	undefined := v.undefinedLoads()
	sections, guidance := v.UnreadGuidance(v.LoadedNames())
	parts := []string{overview, v.rejectionNotice(), v.declaredNotice(unasked), v.definitions(undefined), guidance}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	if len(parts) == 0 {
		return nil
	}
	declared := slices.DeleteFunc(slices.Clone(unasked), func(load events.Added) bool { return v.IsInline(load.Name) })
	record := events.NewRecord(events.NoteType, append(declared, undefined...), v.RecordedSet())
	record.Guidance, record.Overview = sections, overviewParts
	return &Note{framed(strings.Join(parts, "\n\n")), text.Clip(v.summary(unasked, overview != ""), summaryBytes), record}
}

// undefinedLoads returns the inline tools whose definition is in no result or note that the model can read.
func (v *View) undefinedLoads() []events.Added {
	var undefined []events.Added
	for _, tool := range v.Active() {
		if load := v.loaded[tool.Name]; load.Delivery == events.Inline && load.DefinedAt == 0 && !v.Unloadable(tool) {
			undefined = append(undefined, events.Added{Name: tool.Name, Revision: tool.Revision(), Delivery: events.Inline, Cause: load.Cause})
		}
	}
	return undefined
}

func (v *View) definitions(loads []events.Added) string {
	if len(loads) == 0 {
		return ""
	}
	lines := []string{v.Say(text.Definitions, v.HowToCall(events.Inline))}
	for _, load := range loads {
		lines = append(lines, text.Name(load.Name)+" "+InlineDefinition(v.Catalog.Get(load.Name)))
	}
	return strings.Join(lines, "\n")
}

func (v *View) declaredNotice(unasked []events.Added) string {
	var tools []string
	for _, load := range unasked {
		if !v.IsInline(load.Name) {
			tools = append(tools, text.Name(load.Name))
		}
	}
	if len(tools) == 0 {
		return ""
	}
	return v.Say(text.NowDeclared, strings.Join(tools, ", "), v.HowToCall(events.Native))
}

func (v *View) rejectionNotice() string {
	var tools []string
	for _, name := range v.WithdrawnTools() {
		if v.Log.Declared.Has(name) {
			tools = append(tools, text.Name(name))
		}
	}
	switch {
	case len(tools) == 0:
		return ""
	case v.Route.Reviewed():
		return v.Say(text.WithdrawnForGood, strings.Join(tools, ", "))
	}
	return v.Say(text.Withdrawn, strings.Join(tools, ", "))
}

func (v *View) summary(unasked []events.Added, hasOverview bool) string {
	var loaded []string
	for _, load := range unasked {
		loaded = append(loaded, text.Name(names.Short(load.Name)))
	}
	switch {
	case len(loaded) > 0:
		return v.Say(text.NoteLoaded, strings.Join(loaded, ", "))
	case hasOverview:
		return v.Say(text.NoteOverview, v.HiddenCount())
	}
	return v.Say(text.NoteDefinitions)
}
