package visibility

import (
	"slices"
	"strings"

	"dsh-tool-search/internal/names"
)

// serverSection starts the name of the section with an MCP server's instructions.
const serverSection = "mcp:"

// families are the host's guidance sections that aren't named after one tool.
var families = map[string][]string{
	"jobs":          {"job_kill", "job_list", "job_output"},
	"goal":          {"create_goal", "get_goal", "update_goal"},
	"pty":           {"terminal_close", "terminal_list", "terminal_open", "terminal_read", "terminal_send", "terminal_signal"},
	"session-query": {"session_event_read", "session_event_search", "session_event_trace", "session_search", "session_trace"},
}

// sectionTools returns the catalog's tools that a prompt section is about.
func (v *View) sectionTools(section string) []string {
	if server, isServer := strings.CutPrefix(section, serverSection); isServer {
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
	// A load that a budget would have ended can outlast its cycle, if the host collects the tools before the plan is made.
	neverLoaded := func(name string) bool {
		_, wasLoaded := v.Log.Loads[name]
		return v.baseline.tools[name] || (v.InBaseline(name) && !wasLoaded)
	}
	var hidden []string
	for _, section := range v.Sections {
		tools := v.sectionTools(section)
		// A server that is reconnecting has no tools for a moment, and must not flicker into the prompt.
		reconnecting := len(tools) == 0 && slices.Contains(v.last.DropSections, section)
		if reconnecting || (len(tools) > 0 && !slices.ContainsFunc(tools, neverLoaded)) {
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

// UnreadGuidance returns the hidden sections about some tools that the model can read nowhere, and their text.
func (v *View) UnreadGuidance(tools []string) (sections []string, body string) {
	var parts []string
	for _, section := range v.hiddenSections {
		part := strings.TrimSpace(v.Guidance[section])
		if part == "" || v.Log.Guidance[section] != 0 {
			continue
		}
		about := v.sectionTools(section)
		if slices.ContainsFunc(tools, func(name string) bool { return slices.Contains(about, name) }) {
			sections, parts = append(sections, section), append(parts, part)
		}
	}
	return sections, strings.Join(parts, "\n\n")
}
