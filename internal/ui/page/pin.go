package page

import (
	"slices"
	"strings"

	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
)

// Pin is one click that changes alwaysVisible. It sets one of Name, Group, Restore and Exact.
type Pin struct {
	// Name is a tool, or a line of alwaysVisible to take out.
	Name    string `json:"name"`
	Group   string `json:"group"`
	Restore bool   `json:"restore"`
	// Exact is a click on the switch respectAlwaysVisible, which is among the changes already.
	Exact bool `json:"exact"`
	On    bool `json:"on"`
}

// pin returns alwaysVisible after a click.
func (p *preview) pin(click Pin) names.Patterns {
	saved, _ := config.Parse([]byte(text.JSON(p.saved)))
	pins := slices.Clone(p.settings.AlwaysVisible)
	// Unless the list is exact, the core tools need no line in it.
	coreImplied := !p.settings.RespectAlwaysVisible
	if coreImplied && !click.Exact && slices.Equal(pins, config.CoreTools) {
		pins = nil
	}
	switch {
	case click.Restore:
		return config.CoreTools
	case click.Exact:
		pins = keepCoreTicked(pins, saved, click.On)
	case click.Group != "":
		pins = p.pinGroup(pins, saved.AlwaysVisible, click)
	case click.On:
		pins = p.pinTools(pins, saved.AlwaysVisible, click.Name)
	default:
		pins = p.unpinTools(pins, click.Name)
	}
	switch {
	case slices.Equal(slices.Sorted(slices.Values(pins)), slices.Sorted(slices.Values(saved.AlwaysVisible))):
		// A click that undoes another leaves the user's order too.
		return saved.AlwaysVisible
	case coreImplied && len(pins) == 0:
		return config.CoreTools
	}
	return pins
}

// keepCoreTicked gives the core tools lines of their own when the list becomes exact, and takes those back when that is undone.
func keepCoreTicked(pins names.Patterns, saved config.Config, exact bool) names.Patterns {
	switch {
	case !exact:
		return without(pins, without(config.CoreTools, saved.AlwaysVisible))
	case saved.RespectAlwaysVisible && slices.Equal(pins, saved.AlwaysVisible):
		return pins
	}
	return append(without(config.CoreTools, pins), pins...)
}

// pinGroup ticks or unticks the tools of a group that the filter keeps.
func (p *preview) pinGroup(pins, saved names.Patterns, click Pin) names.Patterns {
	groups := p.groups()
	at := slices.IndexFunc(groups, func(g *group) bool { return g.id == click.Group })
	if at < 0 {
		return pins
	}
	matching := p.matching(groups[at])
	if groups[at].isServer() && len(matching) == len(groups[at].places) {
		// A pattern takes in the tools that the server gains later.
		pins = slices.DeleteFunc(pins, func(pin string) bool { return strings.HasPrefix(pin, click.Group) })
		if click.On {
			pins = append(pins, click.Group+"*")
		}
		return pins
	}
	var tools []string
	for _, i := range matching {
		if name := p.Catalog.Names[i]; p.lock(name) == "" && p.ticked(name) != click.On {
			tools = append(tools, name)
		}
	}
	if click.On {
		return p.pinTools(pins, saved, tools...)
	}
	return p.unpinTools(pins, tools...)
}

// pinTools adds some tools of one group. If they complete a server, its pattern replaces the names, unless the user had saved it by names.
func (p *preview) pinTools(pins, saved names.Patterns, tools ...string) names.Patterns {
	pins = append(pins, without(tools, pins)...)
	pattern, all := p.serverOf(tools)
	byPattern := slices.Contains(saved, pattern) || (len(all) > 1 && len(without(all, saved)) > 0)
	if byPattern && len(without(all, pins)) == 0 {
		return append(without(pins, all), pattern)
	}
	return pins
}

// unpinTools spells out the rest of a pinned server to take some of its tools from it.
func (p *preview) unpinTools(pins names.Patterns, tools ...string) names.Patterns {
	pattern, all := p.serverOf(tools)
	if at := slices.Index(pins, pattern); at >= 0 {
		pins = slices.Replace(pins, at, at+1, without(all, pins)...)
	}
	return without(pins, tools)
}

// serverOf returns the pattern and all the tools of the server that some tools are on, if they are on one.
func (p *preview) serverOf(tools []string) (pattern string, all []string) {
	if len(tools) == 0 || p.Catalog.Get(tools[0]) == nil || names.Server(tools[0]) == "" {
		return "", nil
	}
	prefix := names.ServerPrefix(names.Server(tools[0]))
	return prefix + "*", p.Catalog.WithPrefix(prefix)
}

func without(lines, unwanted []string) []string {
	isUnwanted := map[string]bool{}
	for _, line := range unwanted {
		isUnwanted[line] = true
	}
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return isUnwanted[line] })
}

// lock says what keeps a tool visible if its own tick doesn't, or else returns "".
func (p *preview) lock(name string) string {
	if !p.ticked(name) {
		return ""
	}
	settings := p.settings
	switch {
	case settings.FrameworkRetained.Match(name), p.isOwn(name):
		return text.PageRetained.In(p.language)
	case settings.InitialToolsEnabled && !settings.RespectAlwaysVisible && config.CoreTools.Match(name):
		return text.PageCore.In(p.language)
	case settings.AlwaysAllowPresetTools && p.ofPreset(name):
		return text.PagePreset.In(p.language)
	case !settings.Visible(name):
		return text.PageRetained.In(p.language)
	}
	wholeServer := names.ServerPrefix(names.Server(name)) + "*"
	for _, pin := range p.wildcards {
		if pin != name && pin != wholeServer && (names.Patterns{pin}).Match(name) {
			return pin
		}
	}
	return ""
}
