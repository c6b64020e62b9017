package visibility

import (
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/text"
)

// namePlaceholder stands for the tool in a plan's refusal.
const namePlaceholder = "{name}"

// Access is what an agent sees and may call for one step.
type Access struct {
	// Visible are left unmasked. Every other tool is masked, also one that appears later.
	Visible []string `json:"visible"`
	// Inline stay masked in requests, but may be called by name. It is empty on a host that runs only declared tools.
	Inline  []string             `json:"inline"`
	Entries []catalog.Definition `json:"entries"`
	// NotLoaded answers a call of a masked tool while the sidecar can't be asked.
	NotLoaded *Refusal `json:"notLoaded"`
}

// Plan is everything that the bridge needs for an agent's next request. It is immutable.
type Plan struct {
	// Access is nil for an agent that runs as without the plugin, and Aside then says why.
	Access *Access `json:"access,omitempty"`
	Aside  *Aside  `json:"aside,omitempty"`
	// Cycle is the one that the plan was made in.
	Cycle int `json:"cycle"`
	// Breaches describes every breach of the invariant so far.
	Breaches []string `json:"breaches,omitempty"`

	// Order leads the request's tools. Others follow in the host's order.
	Order []Declaration `json:"order,omitempty"`
	// DropSections leave the prompt, and the bridge sends their text with its next facts.
	DropSections []string `json:"dropSections,omitempty"`
	// Guided must be unmasked while that text is read.
	Guided []string `json:"guided,omitempty"`
	// Note is added to the conversation just before the request.
	Note *Note `json:"note,omitempty"`
	// NewSeries has the host count added tools anew from this request, which loses the cache anyway.
	// Otherwise it would put a tool that is loaded later at the head of the prompt.
	NewSeries bool `json:"newSeries,omitempty"`
	// Stop, if set, fails the turn with this message.
	Stop string `json:"stop,omitempty"`
}

// Declaration places a tool in the request's list.
type Declaration struct {
	Name string `json:"name"`
	// Frozen takes the bytes from the last header, even if the host no longer has the tool.
	Frozen bool `json:"frozen,omitempty"`
}

// Plan decides the next request.
func (v *View) Plan() Plan {
	plan := Plan{Aside: v.Aside(), Cycle: v.Log.Cycle, Breaches: v.Breaches()}
	if plan.Aside != nil {
		return plan
	}
	unasked := v.unaskedLoads()
	if len(unasked) > 0 {
		v = v.withLoads(unasked)
	}
	plan.Access, plan.DropSections, plan.Guided = v.access(), v.hiddenSections, v.guidedTools()
	if v.Preparing {
		plan.Note, plan.NewSeries = v.note(unasked), v.startsSeries(plan.Access)
	}
	for _, name := range v.declared {
		plan.Order = append(plan.Order, Declaration{name, v.keepsWording(name)})
	}
	if v.untrusted() {
		plan.Stop = v.Say(text.Untrusted)
	}
	return plan
}

// access decides the mask, the gate and the entries of the next request.
func (v *View) access() *Access {
	access := &Access{
		Visible: append([]string{}, v.Visible()...), Inline: []string{},
		Entries: v.entries(), NotLoaded: v.NotLoaded(namePlaceholder),
	}
	allow := func(name string, delivery events.Delivery) {
		if delivery != events.Inline {
			access.Visible = append(access.Visible, name)
		} else if !v.Scope.Fixed {
			access.Inline = append(access.Inline, name)
		}
	}
	for _, tool := range v.Active() {
		if !v.Unloadable(tool) {
			allow(tool.Name, v.loaded[tool.Name].Delivery)
		}
	}
	for _, name := range v.Dropped() {
		// Allowed, so that it works the moment it returns.
		allow(name, v.loaded[name].Delivery)
	}
	if v.Scope.Fixed {
		// This answers ahead for the withheld tools, so that one such as exit_plan_mode is in
		// the first request that it takes part in. Whatever withholds it stays in force.
		loads := v.loggedLoads()
		for _, name := range v.Scope.Withheld {
			if v.InBaseline(name) || namedVisible(name, v.Settings) {
				allow(name, events.Native)
			} else if load, loaded := loads[name]; loaded {
				allow(name, v.currentDelivery(name, load))
			}
		}
	}
	return access
}

// untrusted applies requireTrustedEpoch. A Code Mode request never lists the entries, so it can't be judged.
func (v *View) untrusted() bool {
	required := v.Settings.RequireTrustedEpoch && (!v.Origin.Subagent || v.Settings.RequireTrustedEpochForSubagents)
	// The host fails a compaction whose summary is no shorter than the history.
	untrusted := v.Log.Trust == events.Untrusted || (v.Log.Trust == events.CompactFailed && v.HistoryBytes >= LongHistoryBytes)
	return required && untrusted && !v.Scope.CodeMode && !v.wasLeftAlone(v.Log.Bare)
}

// Breaches describes the log's breaches of the invariant.
func (v *View) Breaches() []string {
	phrases := map[events.Flaw]text.Phrase{events.Damaged: text.RecordDamaged, events.Newer: text.RecordNewer, events.Shrunk: text.RecordShrunk}
	lines := make([]string, 0, len(v.Log.Breaches))
	for _, breach := range v.Log.Breaches {
		lines = append(lines, v.Say(phrases[breach.Flaw], breach.Seq))
	}
	return lines
}
