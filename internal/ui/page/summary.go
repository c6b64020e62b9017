package page

import (
	"cmp"
	"slices"

	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/usage"
	"dsh-tool-search/internal/visibility"
)

const firstBars = 8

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
	// Faulty is set if that is because something is wrong.
	Faulty bool `json:"faulty,omitempty"`
}

// Bar is a group's share of a request.
type Bar struct {
	Title         string `json:"title"`
	VisibleTokens int    `json:"visibleTokens"`
	HiddenTokens  int    `json:"hiddenTokens"`
}

func (b Bar) tokens() int { return b.VisibleTokens + b.HiddenTokens }

func (p *preview) summary(groups []*group, window Window) Summary {
	s := Summary{Registered: len(p.Catalog.Tools), Bars: []Bar{}}
	plan := p.Plan()
	if plan.Aside != nil {
		s.Aside, s.Faulty = p.whyNothingIsHidden(plan.Aside), plan.Aside.Fault != ""
	} else {
		s.Hidden, s.TokensSaved = p.HiddenCount(), p.firstSparedBytes(plan)/usage.BytesPerToken
	}
	s.Visible = s.Registered - s.Hidden
	for _, g := range groups {
		s.Bars = append(s.Bars, p.weigh(g, plan.Aside == nil))
	}
	slices.SortStableFunc(s.Bars, func(a, b Bar) int { return cmp.Compare(b.tokens(), a.tokens()) })
	shown := min(len(s.Bars), firstBars+items(window.BarSteps))
	s.Bars, s.MoreBars = s.Bars[:shown], len(s.Bars)-shown
	return s
}

// firstSparedBytes is how much shorter the first request is. Its note is in no log yet.
func (p *preview) firstSparedBytes(plan visibility.Plan) int {
	spared := p.SparedBytes()
	if plan.Note != nil {
		spared -= len(plan.Note.Text)
	}
	for _, section := range p.session.Sections {
		if section.Suppressed {
			spared -= len(p.Guidance[section.Name])
		}
	}
	return spared
}

func (p *preview) whyNothingIsHidden(aside *visibility.Aside) string {
	switch aside.Reason {
	case visibility.TooFew:
		return text.PageTooFew.In(p.language, p.HideableBytes(), p.settings.HideAbove)
	case visibility.InCodeMode:
		return text.PageCodeMode.In(p.language)
	}
	return p.SpokenIn(p.language).Aside().Fault
}

func (p *preview) weigh(g *group, hiding bool) Bar {
	var visibleBytes, hiddenBytes int
	for _, i := range g.places {
		if tool := p.Catalog.Tools[i]; hiding && p.Hidden(tool.Name) {
			hiddenBytes += visibility.DeclaredSize(tool.Definition)
		} else {
			visibleBytes += visibility.DeclaredSize(tool.Definition)
		}
	}
	return Bar{g.title, visibleBytes / usage.BytesPerToken, hiddenBytes / usage.BytesPerToken}
}
