// Package page makes everything that the settings page shows, and decides what
// a save writes. The browser holds only what the user has typed.
package page

import (
	"maps"
	"slices"
	"strings"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/entry"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

// Preset is one of the host's agent presets.
type Preset struct {
	// Tools are those that it adds to the global ones.
	Tools   []string `json:"tools"`
	Default bool     `json:"default"`
}

// Request is the state of a page.
type Request struct {
	Draft
	Presets []Preset `json:"presets"`
	Window
	// Pin, if set, is applied first.
	Pin *Pin `json:"pin"`
}

// View is a whole page.
type View struct {
	Language text.Locale `json:"language"`
	Revision string      `json:"revision"`
	// Changes are those that a pin made, for the page to add to its own.
	Changes map[string]string `json:"changes"`
	Unsaved bool              `json:"unsaved"`
	Faults  []Fault           `json:"faults"`
	// Fields hold the saved settings.
	Fields  []Field `json:"fields"`
	Summary Summary `json:"summary"`
	List    List    `json:"list"`
}

// Page serves requests about one catalog: the global tools and those of every preset.
type Page struct {
	source, tools *catalog.Catalog
	// searched is what the filter looks in, for each tool.
	searched []string
}

// For returns a page for the catalog, which is p itself if that fits. p may be nil.
func (p *Page) For(tools *catalog.Catalog) *Page {
	if p != nil && p.source == tools {
		return p
	}
	searched := make([]string, len(tools.Tools))
	for i, tool := range tools.Tools {
		searched[i] = strings.ToLower(tool.Name + " " + tool.Summary())
	}
	return &Page{tools, tools, searched}
}

// preview is a new session under a draft's settings.
type preview struct {
	*visibility.View
	*reading
	// inDefault has the presets' tools, and says which of them the default preset has.
	inDefault map[string]bool
	// wildcards are the lines of alwaysVisible that can match more than one tool.
	wildcards []string
}

func (p *Page) preview(request Request) *preview {
	r := request.read()
	p.tools = p.tools.Configured(r.settings.Config)
	scope, inDefault := &visibility.Scope{}, map[string]bool{}
	for _, preset := range request.Presets {
		scope.Preset = append(scope.Preset, preset.Tools...)
		for _, name := range preset.Tools {
			inDefault[name] = inDefault[name] || preset.Default
		}
	}
	// On the default route, which needs no tool_call unless the settings ask for it.
	facts := visibility.Facts{Preparing: true, Settings: r.settings, Catalog: p.tools, Scope: scope, Route: visibility.Route{ToolUpdate: "addition-only"}}
	wildcards := slices.DeleteFunc(slices.Clone(r.settings.AlwaysVisible), func(pin string) bool { return !strings.Contains(pin, "*") })
	return &preview{visibility.NewView(facts, events.Log{}, visibility.Plan{}, nil), r, inDefault, wildcards}
}

// View answers a request.
func (p *Page) View(request Request) View {
	now, pinned := p.preview(request), map[string]string{}
	if request.Pin != nil && !now.faulty(pinsKey) {
		pinned[pinsKey] = strings.Join(now.pin(*request.Pin), "\n")
		changes := map[string]string{}
		maps.Copy(changes, request.Changes)
		maps.Copy(changes, pinned)
		request.Changes = changes
		now = p.preview(request)
	}
	groups := now.groups()
	return View{
		Language: now.settings.Language, Revision: now.revision(), Changes: pinned,
		Unsaved: now.changed() || (len(now.faults) > 0 && len(request.Changes) > 0), Faults: now.faults,
		Fields: now.fields(), Summary: now.summary(groups, request.Window), List: now.list(groups, request.Window, p.searched),
	}
}

// Trial is what tool_search answered.
type Trial struct {
	// Text is what the model would read.
	Text string `json:"text"`
	// Card is nil for a refusal.
	Card *entry.Findings `json:"card,omitempty"`
}

// Try runs tool_search in a session that exists only for this query.
func (p *Page) Try(request Request, query string) Trial {
	answer := entry.Respond(p.preview(request).View, names.ToolSearch, text.JSON(map[string]string{"query": query}))
	if answer.Refusal != nil {
		return Trial{Text: answer.Refusal.Text}
	}
	return Trial{answer.Value.Text, &answer.Value.Findings}
}
