package visibility

import (
	"slices"
	"strings"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
)

// families are the host's guidance sections that aren't named after one tool.
var families = map[string][]string{
	"jobs":          {"job_kill", "job_list", "job_output"},
	"goal":          {"create_goal", "get_goal", "update_goal"},
	"pty":           {"terminal_close", "terminal_list", "terminal_open", "terminal_read", "terminal_send", "terminal_signal"},
	"session-query": {"session_event_read", "session_event_search", "session_event_trace", "session_search", "session_trace"},
}

// sectionTools returns the catalog's tools that a prompt section is about.
func (v *View) sectionTools(section string) []string {
	if server, isServer := strings.CutPrefix(section, "mcp:"); isServer {
		return v.Catalog.WithPrefix(names.ServerPrefix(server))
	}
	subject, isTool := strings.CutPrefix(section, "tool:")
	if !isTool {
		return nil
	}
	subject, _, _ = strings.Cut(subject, ":")
	return slices.DeleteFunc(append([]string{subject}, families[subject]...), func(name string) bool { return v.Catalog.Get(name) == nil })
}

// findHiddenSections returns the sections that leave the prompt. They stay out when
// their tool is loaded, because a changed prompt would lose the cache.
func (v *View) findHiddenSections() []string {
	var hidden []string
	for _, section := range v.Sections {
		tools := v.sectionTools(section)
		// A server that is reconnecting has no tools for a moment, and must not flicker into the prompt.
		reconnecting := len(tools) == 0 && slices.Contains(v.last.DropSections, section)
		if reconnecting || (len(tools) > 0 && !slices.ContainsFunc(tools, v.InBaseline)) {
			hidden = append(hidden, section)
		}
	}
	return hidden
}

// guidedTools returns the hidden tools whose section may empty itself while they are masked.
func (v *View) guidedTools() []string {
	var tools []string
	for _, section := range v.hiddenSections {
		if strings.HasPrefix(section, "tool:") {
			tools = append(tools, v.sectionTools(section)...)
		}
	}
	return tools
}

// GuidanceFor returns the text that comes with a load of tools, without what an earlier load brought.
func (v *View) GuidanceFor(tools []string) string {
	return v.guidance(func(about []string) bool {
		return slices.ContainsFunc(about, func(name string) bool { return slices.Contains(tools, name) }) && !slices.ContainsFunc(about, v.IsLoaded)
	})
}

func (v *View) guidance(wanted func(about []string) bool) string {
	var parts []string
	for _, section := range v.hiddenSections {
		if body := strings.TrimSpace(v.Guidance[section]); body != "" && wanted(v.sectionTools(section)) {
			parts = append(parts, body)
		}
	}
	return strings.Join(parts, "\n\n")
}

// reminders repeats what the model needs for its loaded tools and can't find in any result.
func (v *View) reminders() string {
	var parts []string
	for _, tool := range v.Active() {
		if v.loaded[tool.Name].Shown == events.NotShown && v.IsInline(tool.Name) && !tool.Unusable {
			parts = append(parts, tool.Name+" "+InlineDefinition(tool))
		}
	}
	if len(parts) > 0 {
		parts = slices.Insert(parts, 0, v.Say(text.KeptDefinitions, v.HowToCall(events.Inline)))
	}
	isLost := func(name string) bool { return v.loaded[name].Shown != events.ShownWhole }
	if guidance := v.guidance(func(about []string) bool { return slices.ContainsFunc(about, isLost) }); guidance != "" {
		parts = append(parts, guidance)
	}
	return strings.Join(parts, "\n")
}

// InlineDefinition writes a definition, but for its name, as one line of JSON.
func InlineDefinition(tool *catalog.Tool) string {
	return `{"description":` + text.JSON(tool.Description) + `,"parameters":` + string(tool.Parameters) + `}`
}

// HowToCall tells the model how to reach a tool of that delivery.
func (v *View) HowToCall(delivery events.Delivery) string {
	switch {
	case v.Scope.CodeMode:
		return v.Say(text.CallFromProgram)
	case delivery == events.Inline:
		return v.Say(text.CallThroughEntry)
	}
	return v.Say(text.CallByName)
}
