// Package visibility decides what one agent sees and may call. It has no clock
// and does no I/O: facts go in, and a plan comes out.
package visibility

import (
	"slices"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/entrydef"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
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
	if len(locale) >= 2 && text.Locale(locale[:2]) == text.Chinese {
		return &Settings{configured, text.Chinese}
	}
	return &Settings{configured, text.English}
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
	// Fixed is set on a host that fixes a step's tools before it asks for a plan, which then
	// applies from the next step. Such a host runs a call by name only if that step declared it.
	Fixed bool `json:"fixed"`
	// Fault is why the bridge has given up on this agent.
	Fault string `json:"fault"`
}

// Origin is what never changes about an agent.
type Origin struct {
	Subagent bool `json:"subagent"`
	// Inherited is the number of log events that a fork took from its parent.
	Inherited int `json:"inherited"`
}

// Route is where the next request goes, and under which permissions.
type Route struct {
	Model string `json:"model"`
	// ToolUpdate is the host's word for how the route takes a change of tools, if it has a way.
	ToolUpdate string `json:"toolUpdate"`
	// Permissions is the session's permission preset.
	Permissions string `json:"permissions"`
}

func (r Route) keepsCache() bool { return r.ToolUpdate != "" }

// Reviewed reports whether the host's automatic reviewer judges each call. It denies any of a tool that wasn't declared.
func (r Route) Reviewed() bool { return r.Permissions == "auto" }

// Agent is everything known about one agent.
type Agent struct {
	Origin
	Catalog *catalog.Catalog
	Scope   *Scope
	Route   Route
	// Sections names the prompt's sections, in order.
	Sections []string
	// Guidance holds the text of the sections that leave the prompt.
	Guidance map[string]string
	// Collected names the tools of a request that the host has already fixed.
	Collected []string
	// HistoryBytes is the size of the conversation.
	HistoryBytes int
	Log          events.State

	layout *layout
	// offered are the loads whose results aren't logged yet, by call. A program can start a call that soon.
	offered         map[string][]events.Added
	droppedSections map[string]bool
	wording         *entrydef.Wording
	wordingCycle    int
}

// Observe folds in the session's next event.
func (a *Agent) Observe(event events.Event) {
	a.Log.Apply(event)
	delete(a.offered, event.CallID)
}

// EndCalls forgets the loads that were never logged, such as one answered after its call was cancelled.
func (a *Agent) EndCalls() { a.offered = nil }

// Offer notes a load that counts towards budgets and records until its result is logged.
func (a *Agent) Offer(callID string, added []events.Added) {
	if a.offered == nil {
		a.offered = map[string][]events.Added{}
	}
	a.offered[callID] = added
}

func (a *Agent) withholds(name string) bool {
	_, found := slices.BinarySearch(a.Scope.Withheld, name)
	return found
}

func (a *Agent) collectedWithEntries() bool { return slices.Contains(a.Collected, names.ToolSearch) }

// entryWording keeps the entries' words as they are until the next cycle.
func (a *Agent) entryWording(settings *Settings) entrydef.Wording {
	switch {
	case a.wording != nil && a.collectedWithEntries():
		// New words would arrive a request late, and then take turns with those of the last header.
	case a.Log.Declared != nil && a.Log.Phase == events.Frozen:
		a.wording, a.wordingCycle = &a.Log.Declared.Wording, a.Log.Cycle
	case a.wording == nil || a.wordingCycle != a.Log.Cycle || a.Log.Phase != events.Frozen:
		// In Code Mode the entries are in the SDK text, which no header records.
		a.wording, a.wordingCycle = &entrydef.Wording{Locale: settings.Language, LoadOnSearch: settings.LoadOnSearch}, a.Log.Cycle
	}
	return *a.wording
}
