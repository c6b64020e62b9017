package page

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
)

// The ids of the groups that are no MCP server. A server's is its tools' prefix, so these sort first.
const (
	hostGroup   = "1-host"
	presetGroup = "2-presets"
)

type group struct {
	id, title string
	// places are the indexes of its tools in the catalog.
	places []int
}

func (g *group) isServer() bool { return g.id != hostGroup && g.id != presetGroup }

func (p *preview) groups() []*group {
	byID := map[string]*group{}
	hostTitle, presetTitle := text.PageHostTools.In(p.language), text.PagePresetTools.In(p.language)
	for i, name := range p.Catalog.Names {
		id, title := hostGroup, hostTitle
		if server := names.Server(name); server != "" {
			id, title = names.ServerPrefix(server), server
		} else if p.ofPreset(name) || p.isOwn(name) {
			id, title = presetGroup, presetTitle
		}
		if byID[id] == nil {
			byID[id] = &group{id: id, title: title}
		}
		byID[id].places = append(byID[id].places, i)
	}
	return slices.SortedFunc(maps.Values(byID), func(a, b *group) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.id), strings.ToLower(b.id)), cmp.Compare(a.id, b.id))
	})
}
