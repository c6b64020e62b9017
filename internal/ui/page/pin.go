package page

import (
	"slices"
	"strings"

	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
)

// Pin is one click that changes alwaysVisible. It sets one of Name, Group and Restore.
type Pin struct {
	// Name is a tool, or a line of alwaysVisible to take out.
	Name    string `json:"name"`
	Group   string `json:"group"`
	Restore bool   `json:"restore"`
	On      bool   `json:"on"`
}

// pin returns alwaysVisible after a click.
func (p *preview) pin(click Pin) names.Patterns {
	pins := slices.Clone(p.settings.AlwaysVisible)
	// Unless the list is exact, the core tools need no line in it.
	coreImplied := !p.settings.RespectAlwaysVisible
	if coreImplied && slices.Equal(pins, config.CoreTools) {
		pins = nil
	}
	switch {
	case click.Restore:
		return config.CoreTools
	case click.Group != "":
		pins = p.pinGroup(pins, click)
	case click.On:
		pins = append(pins, click.Name)
	default:
		pins = p.unpin(pins, click.Name)
	}
	if coreImplied && len(pins) == 0 {
		return config.CoreTools
	}
	return pins
}

// pinGroup pins a server by a pattern, which takes in the tools that it gains later.
func (p *preview) pinGroup(pins names.Patterns, click Pin) names.Patterns {
	groups := p.groups()
	at := slices.IndexFunc(groups, func(g *group) bool { return g.id == click.Group })
	switch {
	case at < 0:
		return pins
	case groups[at].isServer():
		pins = slices.DeleteFunc(pins, func(pin string) bool { return strings.HasPrefix(pin, click.Group) })
		if click.On {
			pins = append(pins, click.Group+"*")
		}
		return pins
	}
	free := map[string]bool{}
	var ordered names.Patterns
	for _, i := range groups[at].places {
		if name := p.Catalog.Names[i]; p.lock(name) == "" {
			free[name], ordered = true, append(ordered, name)
		}
	}
	pins = slices.DeleteFunc(pins, func(pin string) bool { return free[pin] })
	if click.On {
		pins = append(pins, ordered...)
	}
	return pins
}

// unpin spells out the rest of a pinned server to take one tool from it.
func (p *preview) unpin(pins names.Patterns, name string) names.Patterns {
	if at := slices.Index(pins, serverPattern(name)); at >= 0 && pins[at] != name && p.Catalog.Get(name) != nil {
		pins = slices.Replace(pins, at, at+1, p.Catalog.WithPrefix(strings.TrimSuffix(pins[at], "*"))...)
	}
	return slices.DeleteFunc(pins, func(pin string) bool { return pin == name })
}

func serverPattern(name string) string {
	if server := names.Server(name); server != "" {
		return names.ServerPrefix(server) + "*"
	}
	return ""
}

// lock says what keeps a tool visible if its own tick doesn't, or else returns "".
func (p *preview) lock(name string) string {
	if p.Hidden(name) {
		return ""
	}
	settings := p.settings
	_, ofPreset := p.inDefault[name]
	switch {
	case settings.FrameworkRetained.Match(name):
		return text.PageRetained.In(settings.Language)
	case settings.InitialToolsEnabled && !settings.RespectAlwaysVisible && config.CoreTools.Match(name):
		return text.PageCore.In(settings.Language)
	case ofPreset && settings.AlwaysAllowPresetTools:
		return text.PagePreset.In(settings.Language)
	case !settings.Visible(name):
		return text.PageRetained.In(settings.Language)
	}
	own := serverPattern(name)
	for _, pin := range p.wildcards {
		if pin != name && pin != own && (names.Patterns{pin}).Match(name) {
			return pin
		}
	}
	return ""
}
