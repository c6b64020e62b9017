package page

import (
	"cmp"
	"slices"

	"dsh-tool-search/internal/catalog"
)

const (
	bytesPerToken = 4
	// A declaration's keys, quotes and commas: {"name":"","description":"","input_schema":},
	declarationBytes = 45
	firstBars        = 8
)

// Summary is what the plugin does for a new session.
type Summary struct {
	Registered int `json:"registered"`
	Visible    int `json:"visible"`
	Hidden     int `json:"hidden"`
	// TokensSaved is net of the entry tools and the overview, so it is negative when little is hidden.
	TokensSaved int `json:"tokensSaved"`
	// Bars are the groups that take the most tokens.
	Bars     []Bar `json:"bars"`
	MoreBars int   `json:"moreBars"`
	// Aside says why the plugin hides nothing, if that is so.
	Aside string `json:"aside,omitempty"`
}

// Bar is a group's share of a request.
type Bar struct {
	Title         string `json:"title"`
	VisibleTokens int    `json:"visibleTokens"`
	HiddenTokens  int    `json:"hiddenTokens"`
}

func (b Bar) tokens() int { return b.VisibleTokens + b.HiddenTokens }

func declaredSize(definition catalog.Definition) int { return definition.Size() + declarationBytes }

func (p *preview) summary(groups []*group, window Window) Summary {
	s := Summary{Registered: len(p.Catalog.Tools), Bars: []Bar{}}
	plan := p.Plan()
	if plan.Aside != nil {
		s.Visible, s.Aside = s.Registered, plan.Aside.Fault
		return s
	}
	savedBytes := 0
	if plan.Note != nil {
		savedBytes -= len(plan.Note.Text)
	}
	for _, definition := range plan.Access.Entries {
		savedBytes -= declaredSize(definition)
	}
	for _, g := range groups {
		visibleBytes, hiddenBytes := p.weigh(g)
		savedBytes += hiddenBytes
		if bar := (Bar{g.title, visibleBytes / bytesPerToken, hiddenBytes / bytesPerToken}); bar.tokens() > 0 {
			s.Bars = append(s.Bars, bar)
		}
	}
	s.Hidden = p.HiddenCount()
	s.Visible, s.TokensSaved = s.Registered-s.Hidden, savedBytes/bytesPerToken
	slices.SortStableFunc(s.Bars, func(a, b Bar) int { return cmp.Compare(b.tokens(), a.tokens()) })
	shown := min(len(s.Bars), firstBars+items(window.BarSteps))
	s.Bars, s.MoreBars = s.Bars[:shown], len(s.Bars)-shown
	return s
}

// weigh leaves out the tools that only other presets have, since a default session would never send them.
func (p *preview) weigh(g *group) (visibleBytes, hiddenBytes int) {
	for _, i := range g.places {
		tool := p.Catalog.Tools[i]
		switch inDefault, ofPreset := p.inDefault[tool.Name]; {
		case ofPreset && !inDefault:
		case p.Hidden(tool.Name):
			hiddenBytes += declaredSize(tool.Definition)
		default:
			visibleBytes += declaredSize(tool.Definition)
		}
	}
	return visibleBytes, hiddenBytes
}
