// Package visibility decides what one agent sees and may call. It has no clock,
// does no I/O and changes nothing: facts go in, and a view and its plan come out.
package visibility

import (
	"slices"
	"strings"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/habits"
	"dsh-tool-search/internal/text"
)

// Settings are the configuration with its language resolved. They are immutable:
// a change makes a new value, which is how agents notice it.
type Settings struct {
	config.Config
	Language text.Locale
}

// NewSettings resolves `locale: auto` against the host's preference, such as "zh-CN".
func NewSettings(configured config.Config, hostLocale string) *Settings {
	locale := configured.Locale
	if locale == "auto" {
		locale = hostLocale
	}
	if strings.HasPrefix(locale, string(text.Chinese)) {
		return &Settings{configured, text.Chinese}
	}
	return &Settings{configured, text.English}
}

// Facts are what is known about an agent besides its log.
type Facts struct {
	Settings *Settings        `json:"-"`
	Catalog  *catalog.Catalog `json:"-"`
	Origin   Origin           `json:"-"`
	Scope    *Scope           `json:"scope"`
	Route    Route            `json:"route"`
	// Sections names the prompt's sections, in order.
	Sections []string `json:"sections"`
	// Guidance holds the text of the sections that leave the prompt.
	Guidance map[string]string `json:"guidance"`
	// Preparing is set while the host prepares a request, which can then take a note.
	Preparing bool `json:"preparing"`
	// Collected names the tools of the request under way, once the host has fixed them.
	Collected []string `json:"collected"`
	// HistoryBytes is the size of the conversation.
	HistoryBytes int `json:"historyBytes"`
	// Habits are the tools that sessions in the agent's workspace usually call.
	Habits habits.Workspace `json:"-"`
	// Heard are the messages and skills that the model has yet to read.
	Heard []string `json:"heard"`
	// Servers are the MCP servers that are out of reach. They come with a call and with /tools.
	Servers []Server `json:"servers"`
	// Mismatch is set when a request's tools were not those of the plan in force.
	Mismatch *Mismatch `json:"mismatch"`
	// Loaded is set between two steps if a load was answered before.
	Loaded bool `json:"loaded"`
}

// Origin is what never changes about an agent.
type Origin struct {
	Subagent bool `json:"subagent"`
	// Inherited is the number of log events that a fork took from its parent.
	Inherited int `json:"inherited"`
}

// Scope is how an agent's tools relate to the host's. It is immutable.
type Scope struct {
	// Own are registered on the agent itself, where no mask reaches.
	Own []string `json:"own"`
	// Preset are registered by the agent's preset.
	Preset []string `json:"preset"`
	// Withheld are registered, but kept from this agent by another filter or by their own condition. Sorted.
	Withheld []string `json:"withheld"`
	CodeMode bool     `json:"codeMode"`
	// Unlisted is set where the host doesn't say which tools a Code Mode agent has.
	Unlisted bool `json:"unlisted"`
	// Fixed is set on a host that fixes a step's tools before it asks for a plan, whose mask then
	// applies from the next step. Such a host runs a call by name only if that step declared it.
	Fixed bool `json:"fixed"`
}

// Withholds reports whether a tool is registered but kept from this agent.
func (s *Scope) Withholds(name string) bool {
	_, found := slices.BinarySearch(s.Withheld, name)
	return found
}

// Route is where the next request goes, and under which permissions.
type Route struct {
	Model string `json:"model"`
	// ToolUpdate is the host's word for how the route takes a change of tools, if it has a way.
	ToolUpdate string `json:"toolUpdate"`
	// Permissions is the session's permission preset.
	Permissions string `json:"permissions"`
}

// refusesSearchName reports whether the provider is xAI, which is reported to answer 400 to any function
// named tool_search (NousResearch/hermes-agent, issue 95003).
func (r Route) refusesSearchName() bool {
	words := strings.FieldsFunc(strings.ToLower(r.Model), func(r rune) bool { return r < 'a' || r > 'z' })
	return slices.Contains(words, "xai") || slices.Contains(words, "grok")
}

func (r Route) keepsCache() bool { return r.ToolUpdate != "" }

// Reviewed reports whether the host's automatic reviewer judges each call. It denies any of a tool that wasn't declared.
func (r Route) Reviewed() bool { return r.Permissions == "auto" }

// Mismatch is how a request's tools differed from the plan that they were collected under.
type Mismatch struct {
	// Missing are the entries that it lacked.
	Missing []string `json:"missing"`
	// Leaked counts the masked tools that it declared, of Masked in all.
	Leaked int `json:"leaked"`
	Masked int `json:"masked"`
}
