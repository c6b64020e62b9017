package config

import "dsh-tool-search/internal/names"

// CoreTools are DSH's own tools, which nearly every task needs. The schema lists them, as the default of alwaysVisible.
var CoreTools = func() (core names.Patterns) {
	mustDecode(rules().Properties["alwaysVisible"].Default, &core)
	return core
}()

// Visible reports whether the settings keep a tool visible from the first request.
func (c Config) Visible(name string) bool {
	if c.FrameworkRetained.Match(name) {
		return true
	}
	if !c.InitialToolsEnabled {
		return false
	}
	return c.AlwaysVisible.Match(name) || !c.RespectAlwaysVisible && CoreTools.Match(name)
}

// ExactStart reports whether the user has said just which tools a session starts with, so that the plugin may add none.
func (c Config) ExactStart() bool { return c.RespectAlwaysVisible || !c.InitialToolsEnabled }

// NotWorthHiding reports whether definitions of this size are all left visible, under hideAbove.
func (c Config) NotWorthHiding(bytes int) bool {
	return c.HideAbove > 0 && bytes <= c.HideAbove && !c.ExactStart()
}
