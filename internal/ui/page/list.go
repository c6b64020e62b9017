package page

import (
	"cmp"
	"slices"
	"strings"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
)

// These keep a page small, and so quick to draw, for any catalog.
const (
	// step is how many groups, or rows of a group, are shown before "more".
	step = 20
	// A filter opens groups until this many rows show, which fills the list's box.
	filteredRows = 10
)

func items(steps int) int { return step * min(max(steps, 0), catalog.MaxTools) }

// Window is how much of the bars and the tool list is on show.
type Window struct {
	// Filter keeps the tools whose name or summary holds each of its words.
	Filter string `json:"filter"`
	// BarSteps and GroupSteps are how often more of each were asked for.
	BarSteps   int `json:"barSteps"`
	GroupSteps int `json:"groupSteps"`
	// Open holds the steps of rows to show for each group that the user has opened or, with 0, closed.
	Open map[string]int `json:"open"`
}

// List is the registered tools, by group.
type List struct {
	Matches    int     `json:"matches"`
	Groups     []Group `json:"groups"`
	MoreGroups int     `json:"moreGroups"`
	// Pinning is off while the settings make alwaysVisible count for nothing.
	Pinning bool `json:"pinning"`
	// Unknown are the lines of alwaysVisible that match no tool, and UnknownRetained those of frameworkRetained.
	Unknown         []string `json:"unknown"`
	UnknownRetained []string `json:"unknownRetained"`
}

// Group is an MCP server, the presets' tools, or the rest. Its counts ignore the filter.
type Group struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	Tools   int    `json:"tools"`
	Visible int    `json:"visible"`
	// Locked is set when no tick in the group can change anything.
	Locked bool `json:"locked"`
	// Steps is 0 for a closed group.
	Steps    int   `json:"steps"`
	Rows     []Row `json:"rows"`
	MoreRows int   `json:"moreRows"`
}

// Row is one tool.
type Row struct {
	Name    string `json:"name"`
	Label   string `json:"label"`
	Summary string `json:"summary"`
	Visible bool   `json:"visible"`
	// Locked is set when something else keeps the tool visible. Note then says what.
	Locked bool   `json:"locked"`
	Note   string `json:"note,omitempty"`
}

func (p *preview) list(groups []*group, window Window, searched []string) List {
	list := List{
		Groups: []Group{}, Pinning: p.settings.InitialToolsEnabled,
		Unknown: p.Catalog.Unmatched(p.settings.AlwaysVisible), UnknownRetained: p.Catalog.Unmatched(p.settings.FrameworkRetained),
	}
	words := strings.Fields(strings.ToLower(window.Filter))
	rowsShown := 0
	for _, g := range groups {
		matching := filter(g.places, words, searched)
		list.Matches += len(matching)
		if len(matching) == 0 {
			continue
		}
		if len(list.Groups) >= step+items(window.GroupSteps) {
			list.MoreGroups++
			continue
		}
		steps, chosen := window.Open[g.id]
		if !chosen && len(words) > 0 && rowsShown < filteredRows {
			steps = 1
		}
		shown := p.show(g, matching, steps)
		if !chosen {
			rowsShown += len(shown.Rows)
		}
		list.Groups = append(list.Groups, shown)
	}
	return list
}

func filter(places []int, words, searched []string) []int {
	return slices.DeleteFunc(slices.Clone(places), func(i int) bool {
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(searched[i], word) })
	})
}

func (p *preview) show(g *group, matching []int, steps int) Group {
	shown := Group{ID: g.id, Title: g.title, Tools: len(g.places), Locked: true, Steps: steps, Rows: []Row{}}
	for _, i := range g.places {
		name := p.Catalog.Names[i]
		shown.Locked = shown.Locked && p.lock(name) != ""
		if !p.Hidden(name) {
			shown.Visible++
		}
	}
	for _, i := range matching[:min(len(matching), items(steps))] {
		tool := p.Catalog.Tools[i]
		lock := p.lock(tool.Name)
		row := Row{tool.Name, names.Short(tool.Name), tool.Summary(), !p.Hidden(tool.Name), lock != "", lock}
		if tool.Unusable {
			row.Note = cmp.Or(lock, text.PageUnusable.In(p.settings.Language))
		}
		shown.Rows = append(shown.Rows, row)
	}
	shown.MoreRows = len(matching) - len(shown.Rows)
	return shown
}
