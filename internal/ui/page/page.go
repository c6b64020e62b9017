// Package page makes everything that the settings page shows, and decides what
// a save writes. The browser holds only what the user has typed.
package page

import (
	"maps"
	"strings"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/entry"
	"dsh-tool-search/internal/text"
)

// Request is the state of a page.
type Request struct {
	Draft
	Session Session `json:"session"`
	Window
	// Pin, if set, is applied first.
	Pin *Pin `json:"pin"`
}

// View is a whole page, but for its history.
type View struct {
	Language text.Locale `json:"language"`
	// Revision is what the page's changes apply to from now on. If it is a new one, they are void.
	Revision string `json:"revision"`
	// Changes are those that a pin made, for the page to add to its own.
	Changes map[string]string `json:"changes"`
	Unsaved bool              `json:"unsaved"`
	Faults  []Fault           `json:"faults"`
	// Warnings say what a save would take out of the user's file.
	Warnings []string `json:"warnings"`
	// Unapplied says why the settings in that file are not in force, if they aren't.
	Unapplied string `json:"unapplied,omitempty"`
	// Fields hold the revision's settings.
	Fields  []Field `json:"fields"`
	Summary Summary `json:"summary"`
	List    List    `json:"list"`
}

// Page serves requests about one catalog: that of a new session on one preset.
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

// View answers a request.
func (p *Page) View(request Request) View {
	pinned := map[string]string{}
	if request.Pin != nil {
		request.Changes, pinned = p.click(request)
	}
	now := p.preview(request)
	revision := text.JSON(now.saved)
	if revision != request.Revision && request.Revision != "" {
		clear(pinned)
	}
	groups := now.groups()
	return View{
		Language: now.language, Revision: revision, Changes: pinned,
		Unsaved: now.unsaved(), Faults: now.faults, Warnings: request.warnings(now.reading), Unapplied: now.unapplied,
		Fields: now.fields(), Summary: now.summary(groups, request.Window), List: now.list(groups, request.Window),
	}
}

// click returns all the changes after a request's pin, and those that it made.
func (p *Page) click(request Request) (all, pinned map[string]string) {
	// A click is about the settings that the user saw, even if they have been changed elsewhere since.
	if request.Revision != "" {
		request.Saved = []byte(request.Revision)
	}
	all, pinned = map[string]string{}, map[string]string{}
	if seen := p.preview(request); !seen.faulty(pinsKey) {
		pinned[pinsKey] = strings.Join(seen.pin(*request.Pin), "\n")
	}
	maps.Copy(all, request.Changes)
	maps.Copy(all, pinned)
	return all, pinned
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
	now := p.preview(request)
	if aside := now.Aside(); aside != nil {
		return Trial{Text: text.PageNoSearch.In(now.language, now.whyNothingIsHidden(aside))}
	}
	answer := entry.Respond(now.View, now.SearchName(), text.JSON(map[string][]string{"queries": {query}}))
	if answer.Refusal != nil {
		return Trial{Text: answer.Refusal.Text}
	}
	return Trial{answer.Value.Text, &answer.Value.Findings}
}
