package step_test

import (
	"flag"
	"os"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/entry"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

func TestMain(m *testing.M) {
	// Seeded, unless the command line says otherwise.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "150", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// play is a random session, with what the promises say about it so far.
type play struct {
	*session
	// selected is the set so far in this cycle, and frozen its last request that binds the next.
	selected []string
	frozen   []catalog.Definition
}

var playable = []string{sendMail, readMail, createEvent, listEvents, forecast}

func TestPromisesHoldInRandomSessions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		settings := rapid.SampledFrom([]string{
			``, `{"delivery":"inline"}`, `{"delivery":"native"}`, `{"budgets":{"maxActiveTools":3}}`, `{"loadOnSearch":false}`,
		}).Draw(t, "settings")
		p := &play{session: newSession(t, settings, officeTools())}
		p.request()
		tool := func(t *rapid.T) string { return rapid.SampledFrom(playable).Draw(t, "tool") }
		t.Repeat(map[string]func(*rapid.T){
			"":     func(*rapid.T) { p.check() },
			"step": func(*rapid.T) { p.request() },
			"load": func(t *rapid.T) {
				p.entry(names.ToolLoad, `{"names":"`+names.Short(tool(t))+`x"}`)
				p.loadAny(tool(t))
			},
			"search": func(t *rapid.T) {
				p.entry(names.ToolSearch, `{"query":"`+rapid.SampledFrom([]string{"email", "calendar events", "weather", "inbox"}).Draw(t, "query")+`"}`)
			},
			"list": func(t *rapid.T) {
				p.entry(names.ToolList, `{"view":"`+rapid.SampledFrom([]string{"categories", "available", "loaded", "state"}).Draw(t, "view")+`"}`)
			},
			"call": func(t *rapid.T) {
				if name := tool(t); p.view().Advertised(name) {
					p.run(name)
				}
			},
			"blocked load": func(t *rapid.T) {
				p.ask(names.ToolLoad, `{"names":"`+tool(t)+`"}`)
				p.append(events.Event{Kind: events.Result, Name: names.ToolLoad, Failed: true})
			},
			"drop": func(t *rapid.T) { p.drop(tool(t)) },
			"put": func(t *rapid.T) {
				if name := tool(t); !slices.Contains(p.facts.Scope.Withheld, name) {
					p.put(define(name, rapid.SampledFrom([]string{"Email one.", "Weather two."}).Draw(t, "wording")))
				}
			},
			"model": func(t *rapid.T) {
				p.facts.Route = rapid.SampledFrom([]visibility.Route{flash, pro}).Draw(t, "route")
				p.facts.HistoryBytes = rapid.SampledFrom([]int{0, visibility.LongHistoryBytes}).Draw(t, "history")
				p.request()
			},
			"compact":           func(*rapid.T) { p.compact(true); p.selected, p.frozen = nil, nil; p.request() },
			"compact by itself": func(*rapid.T) { p.step(func() { p.compact(false) }); p.selected, p.frozen = nil, nil },
			"fail to compact":   func(*rapid.T) { p.append(events.Event{Kind: events.Compaction, Failed: true}) },
			"crash":             func(*rapid.T) { p.session = p.replayed() },
			"fork":              func(t *rapid.T) { p.fork(tool(t)) },
		})
	})
}

func (p *play) request() {
	p.step()
	if len(p.sent) < len(p.frozen) || (p.frozen != nil && !reflect.DeepEqual(p.sent[:len(p.frozen)], p.frozen)) {
		p.t.Fatalf("declarations changed within a cycle:\n%s\n%s", text.JSON(p.frozen), text.JSON(p.sent))
	}
	p.frozen = p.sent
	for _, tool := range p.view().Active() {
		if !slices.Contains(p.declared(), tool.Name) && (!slices.Contains(p.plan.Access.Inline, tool.Name) || !slices.Contains(p.declared(), names.ToolCall)) {
			p.t.Fatalf("%s is loaded but out of reach", tool.Name)
		}
	}
	wantNoText(p.t, text.JSON(p.plan.Access)+p.note+text.JSON(p.sent), p.facts.Scope.Withheld...)
}

func (p *play) entry(name, arguments string) {
	answer := p.call(name, arguments)
	wantNoText(p.t, text.JSON([]any{answer.Value, answer.Refusal}), p.facts.Scope.Withheld...)
}

// loadAny expects a withheld tool to be answered as one that never existed.
func (p *play) loadAny(name string) {
	arguments := `{"names":"` + name + `"}`
	if !slices.Contains(p.facts.Scope.Withheld, name) {
		p.entry(names.ToolLoad, arguments)
		return
	}
	stranger := newSession(p.t, "", nil)
	stranger.facts.Catalog = p.facts.Catalog
	if got, want := p.call(names.ToolLoad, arguments), stranger.call(names.ToolLoad, arguments); !reflect.DeepEqual(got, want) {
		p.t.Fatalf("got %+v, want %+v", got.Refusal, want.Refusal)
	}
}

func (p *play) fork(withheld string) {
	p.session = p.replayed()
	p.facts.Origin.Inherited = len(p.log)
	p.facts.Scope = &visibility.Scope{Withheld: slices.Sorted(slices.Values(append([]string{withheld}, p.facts.Scope.Withheld...)))}
	p.drop(withheld)
	p.selected = slices.DeleteFunc(p.selected, func(name string) bool { return name == withheld })
	p.frozen = nil
	p.request()
}

func (p *play) check() {
	live, replayed := p.view(), p.replayed().view()
	if a, b := text.JSON([]any{live.Plan(), entry.StateOf(live)}), text.JSON([]any{replayed.Plan(), entry.StateOf(replayed)}); a != b {
		p.t.Fatalf("live and replayed state differ:\n%s\n%s", a, b)
	}
	selected := entry.StateOf(live).Selected
	for _, name := range p.selected {
		if !slices.Contains(selected, name) {
			p.t.Fatalf("%s left the set within a cycle", name)
		}
	}
	p.selected = selected
	if breaches := live.Breaches(); len(breaches) > 0 {
		p.t.Fatalf("%v", breaches)
	}
}
