package step_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/entry"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/step"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

// tb is what testing.T and rapid.T have in common.
type tb interface {
	Helper()
	Fatalf(format string, args ...any)
}

var (
	flash = visibility.Route{Model: "flash", ToolUpdate: "addition-only"}
	pro   = visibility.Route{Model: "pro"}
)

const (
	sendMail    = "mcp__mail__send_email"
	readMail    = "mcp__mail__read_inbox"
	createEvent = "mcp__calendar__create_event"
	listEvents  = "mcp__calendar__list_events"
	forecast    = "mcp__weather__get_forecast"
)

func define(name, description string) catalog.Definition {
	return catalog.Definition{
		Name: name, Description: description,
		Parameters: json.RawMessage(`{"type":"object","properties":{"text":{"type":"string"},"count":{"type":"integer"}},"required":["text"]}`),
	}
}

func officeTools() []catalog.Definition {
	return []catalog.Definition{
		define("bash", "Run a shell command."),
		define("read", "Read a file from disk."),
		define(sendMail, "Send an email message to a recipient."),
		define(readMail, "Read the newest messages of the inbox."),
		define(createEvent, "Create a calendar event with attendees."),
		define(listEvents, "List the calendar events of a day."),
		define(forecast, "Get the weather forecast for a city."),
	}
}

func manyTools(servers, each int) []catalog.Definition {
	var tools []catalog.Definition
	for server := range servers {
		for i := range each {
			tools = append(tools, define(fmt.Sprintf("mcp__server%04d__widget_%03d", server, i), "Handle one widget."))
		}
	}
	return tools
}

// session plays the part of the host and the bridge: it logs what they would, and declares what a plan says.
type session struct {
	t     tb
	facts visibility.Facts
	state step.State
	log   []events.Event
	// sent are the tools of the last request.
	sent []catalog.Definition
	plan visibility.Plan
	// note is the text of the last request's note.
	note string
}

func newSession(t tb, settings string, tools []catalog.Definition) *session {
	s := &session{t: t, facts: visibility.Facts{Scope: &visibility.Scope{}, Route: flash}}
	s.configure(settings)
	s.setTools(tools)
	return s
}

// office is a session on the Flash route that has made its first request.
func office(t tb, settings string) *session {
	s := newSession(t, settings, officeTools())
	s.step()
	return s
}

// longOffice is a session on the Pro route with a history too long to bill again.
func longOffice(t tb, settings string) *session {
	s := newSession(t, settings, officeTools())
	s.facts.Route, s.facts.HistoryBytes = pro, visibility.LongHistoryBytes
	s.step()
	return s
}

func (s *session) configure(settings string) {
	configured, faults := config.Parse(json.RawMessage(settings))
	if len(faults) > 0 {
		s.t.Fatalf("bad settings: %s", faults.In(""))
	}
	if !strings.Contains(settings, "hideAbove") {
		configured.HideAbove = 0 // The catalogs here are small.
	}
	s.facts.Settings = visibility.NewSettings(configured, "")
	if s.facts.Catalog != nil {
		s.facts.Catalog = s.facts.Catalog.Configured(configured)
	}
}

func (s *session) setTools(definitions []catalog.Definition) {
	s.facts.Catalog = catalog.New(nil, s.facts.Settings.Config)
	s.put(definitions...)
}

func (s *session) put(definitions ...catalog.Definition) {
	var tools []*catalog.Tool
	for _, definition := range definitions {
		tools = append(tools, catalog.NewTool(definition))
	}
	s.facts.Catalog = s.facts.Catalog.Changed(tools, nil)
}

func (s *session) drop(names ...string) { s.facts.Catalog = s.facts.Catalog.Changed(nil, names) }

func (s *session) view() *visibility.View {
	_, view := step.View(s.state, step.Facts{Facts: s.facts})
	return view
}

func (s *session) replan() { s.state, s.plan = step.Plan(s.state, step.Facts{Facts: s.facts}) }

func (s *session) append(event events.Event) {
	event.Seq = len(s.log)
	s.log = append(s.log, event)
	s.state, _ = step.View(s.state, step.Facts{Facts: s.facts, Events: []events.Event{event}})
}

// step makes a request that the model replies to. Anything in between runs where an automatic compaction would.
func (s *session) step(between ...func()) {
	s.request(between...)
	s.append(events.Event{Kind: events.Reply})
}

func (s *session) request(between ...func()) {
	s.facts.Preparing, s.facts.Collected = true, nil
	s.replan()
	s.sent = s.declare()
	if len(between) > 0 {
		between[0]()
		s.facts.Collected = s.declared()
		s.replan()
		s.facts.Collected = nil
	}
	s.send()
}

// send logs the start of a step, its note and its header.
func (s *session) send() {
	s.facts.Preparing, s.facts.Heard = false, nil
	s.append(events.Event{Kind: events.Step})
	if s.note = ""; s.plan.Note != nil {
		s.note = s.plan.Note.Text
		s.append(events.Event{Kind: events.Note, Meta: json.RawMessage(text.JSON(s.plan.Note.Record)), Bytes: len(s.note)})
	}
	s.append(events.Event{Kind: events.Header, Model: s.facts.Route.Model, Names: s.declared(), Tools: s.sent, Series: s.plan.NewSeries})
}

func (s *session) declare() []catalog.Definition {
	access := cmp.Or(s.plan.Access, &visibility.Access{Visible: s.facts.Catalog.Names})
	rest := slices.Clone(access.Entries)
	for _, name := range access.Visible {
		if tool := s.facts.Catalog.Get(name); tool != nil {
			rest = append(rest, tool.Definition)
		}
	}
	slices.SortFunc(rest, func(a, b catalog.Definition) int { return strings.Compare(a.Name, b.Name) })
	var tools []catalog.Definition
	for _, declaration := range s.plan.Order {
		named := func(tool catalog.Definition) bool { return tool.Name == declaration.Name }
		from := rest
		if declaration.Frozen {
			from = s.sent
		}
		if at := slices.IndexFunc(from, named); at >= 0 {
			tools = append(tools, from[at])
		}
		rest = slices.DeleteFunc(rest, named)
	}
	return append(tools, rest...)
}

func (s *session) declared() []string {
	var names []string
	for _, tool := range s.sent {
		names = append(names, tool.Name)
	}
	return names
}

// ask calls an entry without logging the result.
func (s *session) ask(name, arguments string, unlogged ...json.RawMessage) step.Answer {
	_, answer := step.Respond(s.state, step.Facts{Facts: s.facts}, step.Call{Name: name, Arguments: arguments, Unlogged: unlogged})
	return answer
}

func (s *session) call(name, arguments string) step.Answer {
	answer := s.ask(name, arguments)
	result := events.Event{Kind: events.Result, Name: name, Failed: answer.Refusal != nil}
	if answer.Meta != nil {
		result.Meta = json.RawMessage(text.JSON(answer.Meta))
	}
	if answer.Refusal != nil {
		result.Code = answer.Refusal.Code
	}
	s.append(result)
	return answer
}

// text returns what the model reads of a call that must succeed.
func (s *session) text(name, arguments string) string {
	s.t.Helper()
	answer := s.call(name, arguments)
	if answer.Value == nil {
		s.t.Fatalf("%s %s was refused: %+v", name, arguments, answer.Refusal)
	}
	return answer.Value.Text
}

func (s *session) load(tools ...string) string {
	s.t.Helper()
	return s.text(names.ToolLoad, `{"names":`+text.JSON(tools)+`}`)
}

func (s *session) search(query string) string {
	s.t.Helper()
	return s.text(names.ToolSearch, `{"query":`+text.JSON(query)+`}`)
}

// refused returns the text of a call that must be refused with code.
func (s *session) refused(code events.Code, name, arguments string) string {
	s.t.Helper()
	answer := s.call(name, arguments)
	if answer.Refusal == nil || answer.Refusal.Code != code || !strings.HasPrefix(answer.Refusal.Text, string(code)) {
		s.t.Fatalf("%s %.200s: want %s, got %+v %+v", name, arguments, code, answer.Refusal, answer.Value)
	}
	return answer.Refusal.Text
}

func (s *session) run(name string) { s.append(events.Event{Kind: events.Result, Name: name}) }

func (s *session) compact(manual bool) {
	var results []int
	for _, event := range s.log {
		results = append(results, event.Seq)
	}
	s.append(events.Event{Kind: events.Replaced, Seqs: results})
	s.append(events.Event{Kind: events.Compaction, Manual: manual})
}

// replayed is the session as a new sidecar would know it.
func (s *session) replayed() *session {
	fresh := *s
	fresh.log = slices.Clone(s.log)
	fresh.state, _ = step.View(step.State{Last: s.plan}, step.Facts{Facts: s.facts, Events: s.log})
	return &fresh
}

func (s *session) wantLoaded(want ...string) {
	s.t.Helper()
	slices.Sort(want)
	if got := entry.StateOf(s.view()).Selected; !slices.Equal(got, want) {
		s.t.Fatalf("loaded %v, want %v", got, want)
	}
}

func (s *session) wantDeclared(name string, want bool) {
	s.t.Helper()
	if slices.Contains(s.declared(), name) != want {
		s.t.Fatalf("%s declared: want %v in %v", name, want, s.declared())
	}
}

func wantText(t tb, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Fatalf("want %q in:\n%.2000s", part, got)
		}
	}
}

func wantNoText(t tb, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(got, part) {
			t.Fatalf("want no %q in:\n%.2000s", part, got)
		}
	}
}
