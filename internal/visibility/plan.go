package visibility

import (
	"strings"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/refusal"
	"dsh-tool-search/internal/text"
)

// namePlaceholder stands for the tool in a plan's refusals.
const namePlaceholder = "{name}"

// Access is what may be called. The bridge enforces it without asking.
type Access struct {
	// Visible are left unmasked; every other tool is masked.
	Visible []string `json:"visible"`
	// Inline stay masked in requests, but may be called.
	Inline []string `json:"inline"`
	// Refusals outrank both.
	Refusals map[string]*refusal.Refusal `json:"refusals"`
}

// NewAccess returns an Access that allows nothing.
func NewAccess() Access {
	return Access{Visible: []string{}, Inline: []string{}, Refusals: map[string]*refusal.Refusal{}}
}

// Allow adds a loaded tool.
func (a *Access) Allow(name string, delivery events.Delivery) {
	if delivery == events.Inline {
		a.Inline = append(a.Inline, name)
	} else {
		a.Visible = append(a.Visible, name)
	}
}

// Declaration places a tool in the request's list.
type Declaration struct {
	Name string `json:"name"`
	// Frozen takes the bytes from the last header, even if the host no longer has the tool.
	Frozen bool `json:"frozen,omitempty"`
}

// Plan is everything that the bridge needs for an agent's next request.
type Plan struct {
	Access
	Entries []catalog.Definition `json:"entries"`
	// Order leads the request's tools. Others follow in the host's order.
	Order []Declaration `json:"order"`
	// NotLoaded answers a call of any masked tool.
	NotLoaded *refusal.Refusal `json:"notLoaded"`
	// Gone answers a call of an allowed tool that the host no longer has.
	Gone *refusal.Refusal `json:"gone"`
	// Undeclared answers a call of an inline tool by name, on a host that won't run one.
	Undeclared *refusal.Refusal `json:"undeclared,omitempty"`
	// DropSections leave the prompt, and the bridge sends their text with its next facts.
	DropSections []string `json:"dropSections"`
	// Guided must be unmasked while that text is read.
	Guided []string `json:"guided"`
	// Context is the runtime context: the overview, and what compaction took from loaded tools.
	Context string `json:"context"`
	// Stop, if set, fails the turn with this message.
	Stop string `json:"stop,omitempty"`
}

// Aside returns whether the plugin must leave the agent alone, and a line for the log if that is a fault.
func (v *View) Aside() (aside bool, why string) {
	if v.Scope.Fault != "" {
		return true, text.HostFault.In(v.Settings.Language, v.Scope.Fault)
	}
	for _, name := range names.Entries {
		if v.Catalog.Get(name) != nil || v.withholds(name) {
			return true, text.NameTaken.In(v.Settings.Language, name)
		}
	}
	if v.Scope.Unlisted && v.Settings.PtcCompatibility {
		return true, text.CodeModeUnlisted.In(v.Settings.Language)
	}
	return v.Scope.CodeMode && !v.Settings.PtcCompatibility, ""
}

// Plan decides the next request.
func (v *View) Plan() *Plan {
	locale := v.Settings.Language
	plan := &Plan{
		Access:       NewAccess(),
		Entries:      v.entryWording(v.Settings).Definitions(v.needsCallEntry()),
		Order:        []Declaration{},
		NotLoaded:    v.NotLoaded(namePlaceholder),
		Gone:         v.Gone(namePlaceholder),
		DropSections: v.hiddenSections(),
		Context:      strings.TrimSpace(v.overview + "\n\n" + v.reminders()),
	}
	plan.Guided = append([]string{}, v.guidedTools(plan.DropSections)...)
	plan.Visible = append(plan.Visible, v.Visible()...)
	for _, tool := range v.Active() {
		if tool.Unusable {
			plan.Refusals[tool.Name] = v.Unusable(tool.Name)
		} else {
			plan.Allow(tool.Name, v.Loaded[tool.Name].Delivery)
		}
	}
	for _, name := range v.Dropped() {
		// Allowed, so that it works the moment it returns.
		plan.Allow(name, v.Loaded[name].Delivery)
	}
	if v.Scope.Fixed {
		plan.Undeclared = v.Undeclared(namePlaceholder)
		v.allowReturning(&plan.Access)
	}
	for _, name := range v.declared {
		plan.Order = append(plan.Order, Declaration{name, v.keepsWording(name)})
	}
	if v.untrusted() {
		plan.Stop = text.Untrusted.In(locale)
	}
	return plan
}

// allowReturning answers ahead for the withheld tools, so that one such as exit_plan_mode is in
// the first request that it takes part in. Whatever withholds it stays in force.
func (v *View) allowReturning(access *Access) {
	members := v.members()
	for _, name := range v.Scope.Withheld {
		if v.baseline[name] || namedVisible(name, v.Settings) {
			access.Visible = append(access.Visible, name)
		} else if member, loaded := members[name]; loaded {
			access.Allow(name, v.currentDelivery(name, member))
		}
	}
}

// untrusted applies requireTrustedEpoch. A Code Mode request never lists the entries, so it can't be judged.
func (v *View) untrusted() bool {
	required := v.Settings.RequireTrustedEpoch && (!v.Subagent || v.Settings.RequireTrustedEpochForSubagents)
	// The host fails a compaction whose summary is no shorter than the history.
	tooShort := v.Log.CompactEmpty || (v.Log.CompactFailed && v.HistoryBytes < LongHistoryBytes)
	return required && v.Log.Untrusted && !tooShort && !v.Scope.CodeMode
}

// Breaches describes the log's breaches of the invariant.
func (v *View) Breaches() []string {
	phrases := map[events.Flaw]text.Phrase{events.Damaged: text.RecordDamaged, events.Newer: text.RecordNewer, events.Shrunk: text.RecordShrunk}
	lines := make([]string, 0, len(v.Log.Breaches))
	for _, breach := range v.Log.Breaches {
		lines = append(lines, phrases[breach.Flaw].In(v.Settings.Language, breach.Seq))
	}
	return lines
}
