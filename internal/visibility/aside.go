package visibility

import (
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
)

// Reason says why the plugin leaves an agent alone.
type Reason string

// The reasons to stand aside.
const (
	// InCodeMode is the default for a Code Mode agent, and no fault.
	InCodeMode Reason = "codeMode"
	// TooFew means that hiding would cost more than it saves.
	TooFew Reason = "tooFew"
	// Obstructed lasts as long as its cause does.
	Obstructed Reason = "obstructed"
	// HostFailed means that hidden tools couldn't be reached. It lasts until the next cycle.
	HostFailed Reason = "hostFailed"
)

// Aside is why an agent runs as without the plugin.
type Aside struct {
	Reason Reason `json:"reason"`
	// Fault is a line for the log and for /tools, if something is wrong.
	Fault string `json:"fault,omitempty"`
}

// Aside returns why the agent must be left alone, or nil.
func (v *View) Aside() *Aside {
	if last := v.last.Aside; last != nil && last.Reason == HostFailed && v.last.Cycle == v.Log.Cycle {
		return last
	}
	if cause := v.hostFailure(); cause != "" {
		return &Aside{HostFailed, v.Say(text.HostFault, cause)}
	}
	for _, name := range names.Entries {
		if v.Catalog.Get(name) != nil || v.Scope.Withholds(name) {
			return &Aside{Obstructed, v.Say(text.NameTaken, name)}
		}
	}
	switch {
	case v.Scope.CodeMode && !v.Settings.PtcCompatibility:
		return &Aside{Reason: InCodeMode}
	case v.Scope.Unlisted:
		return &Aside{Obstructed, v.Say(text.CodeModeUnlisted)}
	case v.Settings.NotWorthHiding(v.baseline.hiddenBytes) && !v.hasHiddenInCycle():
		return &Aside{Reason: TooFew}
	}
	return nil
}

// HideableBytes is the size of the definitions outside the baseline, which hideAbove is compared with.
func (v *View) HideableBytes() int { return v.baseline.hiddenBytes }

// hasHiddenInCycle reports whether a request that binds the next had the entries. An agent never crosses back within a cycle.
func (v *View) hasHiddenInCycle() bool {
	if v.Scope.CodeMode {
		// No header records the entries there, but the overview shows that they were sent.
		return v.Log.Phase != events.Opening && (len(v.Log.Overview) > 0 || v.last.Access != nil)
	}
	return v.collectedWithEntries() || (v.Log.Declared.Ours() && v.Log.Phase != events.Opening)
}

// wasLeftAlone reports whether a header without the entries is one that the plugin would have sent too.
func (v *View) wasLeftAlone(header *events.Declared) bool {
	return header != nil && !header.Ours() && v.Settings.NotWorthHiding(v.baseline.bytesOutside(header.Names))
}

// hostFailure notices a host that has every call we need, but on which a hidden tool still couldn't be reached.
func (v *View) hostFailure() string {
	switch mismatch := v.Mismatch; {
	case v.Loaded && (v.Log.Activity.Steps == 0 || v.Log.Activity.Results == 0):
		return v.Say(text.EventsUnannounced)
	case mismatch == nil:
		return ""
	case len(mismatch.Missing) > 0:
		return v.Say(text.EntryLeftOut, mismatch.Missing[0])
	case mismatch.Leaked == mismatch.Masked:
		return v.Say(text.MaskIgnored)
	}
	return ""
}
