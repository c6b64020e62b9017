package page

import (
	"encoding/json"
	"slices"
	"strings"

	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/habits"
	"dsh-tool-search/internal/visibility"
)

// Session is what the host would give a new session on the chosen preset, besides its catalog.
type Session struct {
	Scope    visibility.Scope `json:"scope"`
	Route    visibility.Route `json:"route"`
	Sections []Section        `json:"sections"`
	// Habits is the stored record of the chosen workspace, if one is chosen.
	Habits json.RawMessage `json:"habits"`
	// Elsewhere names the tools that only other presets have.
	Elsewhere []string `json:"elsewhere"`
}

// Section is a part of the system prompt.
type Section struct {
	Name string `json:"name"`
	Text string `json:"text"`
	// Suppressed is set if the preset keeps it out of the prompt anyway.
	Suppressed bool `json:"suppressed"`
}

// preview is a new session under a draft's settings.
type preview struct {
	*visibility.View
	*reading
	// unlearned is the same session in a workspace without habits. The ticks are about that one.
	unlearned *visibility.View
	session   Session
	// filter holds the filter's words, and searched what they are looked for in.
	filter, searched []string
	// wildcards are the lines of alwaysVisible that can match more than one tool.
	wildcards []string
}

func (p *Page) preview(request Request) *preview {
	r, session := request.read(), request.Session
	p.tools = p.tools.Configured(r.settings.Config)
	slices.Sort(session.Scope.Withheld)
	facts := visibility.Facts{Preparing: true, Settings: r.settings, Catalog: p.tools, Scope: &session.Scope, Route: session.Route}
	for _, section := range session.Sections {
		facts.Sections = append(facts.Sections, section.Name)
	}
	baseline := new(visibility.Baseline).For(facts)
	view := func() *visibility.View { return visibility.NewView(facts, events.Log{}, visibility.Plan{}, baseline) }
	unlearned := view()

	// As in a real session, only the text of the sections that leave the prompt is among the facts.
	facts.Habits, facts.Guidance = habits.ReadWorkspace(session.Habits), map[string]string{}
	dropped := view().Plan().DropSections
	for _, section := range session.Sections {
		if slices.Contains(dropped, section.Name) {
			facts.Guidance[section.Name] = section.Text
		}
	}
	return &preview{
		View: view(), reading: r, unlearned: unlearned, session: session,
		filter: strings.Fields(strings.ToLower(request.Filter)), searched: p.searched,
		wildcards: slices.DeleteFunc(slices.Clone(r.settings.AlwaysVisible), func(pin string) bool { return !strings.Contains(pin, "*") }),
	}
}

func (p *preview) ticked(name string) bool    { return !p.unlearned.Hidden(name) }
func (p *preview) isLearned(name string) bool { return !p.ticked(name) && !p.Hidden(name) }
func (p *preview) isOwn(name string) bool     { return slices.Contains(p.Scope.Own, name) }
func (p *preview) ofPreset(name string) bool  { return slices.Contains(p.Scope.Preset, name) }
