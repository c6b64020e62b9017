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

// Group is an MCP server, the preset's tools, or the rest. Its counts and its tick are about the tools that the filter keeps.
type Group struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Tools  int    `json:"tools"`
	Ticked int    `json:"ticked"`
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
	Ticked  bool   `json:"ticked"`
	// Locked is set when something else keeps the tool visible. Note then says what.
	Locked bool   `json:"locked"`
	Note   string `json:"note,omitempty"`
}

func (p *preview) list(groups []*group, window Window) List {
	list := List{
		Groups: []Group{}, Pinning: p.settings.InitialToolsEnabled,
		Unknown: p.unknown(p.settings.AlwaysVisible), UnknownRetained: p.unknown(p.settings.FrameworkRetained),
	}
	rowsShown := 0
	for _, g := range groups {
		matching := p.matching(g)
		list.Matches += len(matching)
		if len(matching) == 0 {
			continue
		}
		if len(list.Groups) >= step+items(window.GroupSteps) {
			list.MoreGroups++
			continue
		}
		steps, chosen := window.Open[g.id]
		if !chosen && len(p.filter) > 0 && rowsShown < filteredRows {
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

// unknown returns the lines of a setting that match no tool of any preset.
func (p *preview) unknown(setting names.Patterns) []string {
	return slices.DeleteFunc(p.Catalog.Unmatched(setting), func(line string) bool { return slices.ContainsFunc(p.session.Elsewhere, names.Patterns{line}.Match) })
}

// matching returns the places of a group's tools that the filter keeps.
func (p *preview) matching(g *group) []int {
	return slices.DeleteFunc(slices.Clone(g.places), func(i int) bool {
		return slices.ContainsFunc(p.filter, func(word string) bool { return !strings.Contains(p.searched[i], word) })
	})
}

func (p *preview) show(g *group, matching []int, steps int) Group {
	shown := Group{ID: g.id, Title: g.title, Tools: len(matching), Locked: true, Steps: steps, Rows: []Row{}}
	for _, i := range matching {
		name := p.Catalog.Names[i]
		shown.Locked = shown.Locked && p.lock(name) != ""
		if p.ticked(name) {
			shown.Ticked++
		}
	}
	for _, i := range matching[:min(len(matching), items(steps))] {
		tool := p.Catalog.Tools[i]
		lock := p.lock(tool.Name)
		shown.Rows = append(shown.Rows, Row{tool.Name, names.Short(tool.Name), tool.Summary(), p.ticked(tool.Name), lock != "", cmp.Or(lock, p.remark(tool))})
	}
	shown.MoreRows = len(matching) - len(shown.Rows)
	return shown
}

func (p *preview) remark(tool *catalog.Tool) string {
	switch {
	case tool.Unusable:
		return text.PageUnusable.In(p.language)
	case p.isLearned(tool.Name):
		return text.PageLearned.In(p.language)
	}
	return ""
}
