package walk_test

import (
	"fmt"
	"maps"
	"slices"

	. "dsh-tool-search/test/harness"
)

// someSteps returns the responses of one turn. Now and then something happens while the model thinks.
func (w *walk) someSteps(s *session) []Step {
	steps := make([]Step, 1+w.random.IntN(3))
	for i := range steps {
		steps[i] = Func(func(*Request) Response {
			w.catchUp(s)
			switch w.random.IntN(16) {
			case 0:
				w.killSidecar(s)
			case 1:
				w.changeCatalog(s)
			}
			return w.respond(s)
		})
	}
	return steps
}

func (w *walk) randomStep(s *session) Step {
	return Func(func(*Request) Response {
		w.catchUp(s)
		return w.respond(s)
	})
}

// respond makes up to three moves in one response, so that their calls run in parallel.
func (w *walk) respond(s *session) Response {
	w.note("%s responds", s.name)
	var response Response
	for range 1 + w.random.IntN(3) {
		response = w.move(s, response)
	}
	return response
}

func (w *walk) move(s *session, r Response) Response {
	name := pick(w, toolNames)
	switch w.random.IntN(16) {
	case 0:
		return w.search(r, plainWords(name))
	case 1:
		return w.search(r, pick(w, []string{w.toolOf(s.withheld), "polish a teapot"}))
	case 2:
		return w.load(s, r, name)
	case 3:
		return w.load(s, r, w.toolOf(s.earned))
	case 4:
		return w.load(s, r, w.someTools(pick(w, []int{2, 2, 3, 14}))...)
	case 5, 6:
		return w.call(s, w.load(s, r, name), name)
	case 7:
		return w.list(r, pick(w, []string{"categories", "available", "loaded", "state"}))
	case 8:
		return w.call(s, r, pick(w, []string{name, name, unknownTool}))
	case 9:
		return w.call(s, r, w.toolOf(s.withheld))
	case 10:
		return w.call(s, r, w.toolOf(s.hiddenAgain))
	case 11:
		// What another session has loaded is hidden from this one.
		return w.call(s, r, w.toolOf(pick(w, w.sessions).promised))
	default:
		return w.call(s, r, w.toolOf(s.promised))
	}
}

func (w *walk) search(r Response, query string) Response {
	w.note("  search %q", query)
	return r.And("tool_search", Row{"query": query})
}

func (w *walk) list(r Response, view string) Response {
	w.note("  list %s", view)
	return r.And("tool_list", Row{"view": view})
}

func (w *walk) load(s *session, r Response, names ...string) Response {
	w.note("  load %v", names)
	if name := names[0]; len(names) == 1 && w.offers(s, name) && !s.earned[name] && w.settings.maxActiveTools == 0 {
		s.awaited[name] = true
	}
	return r.And("tool_load", Row{"names": names})
}

// call mostly takes an inline tool through tool_call, and any other by name.
func (w *walk) call(s *session, r Response, name string) Response {
	through := s.last.Declares("tool_call") && s.defined[name] != w.oneIn(4)
	w.callsMade++
	c := call{session: s, tool: name, text: fmt.Sprint("call ", w.callsMade), through: through, want: w.expect(s, name, through)}
	w.calls = append(w.calls, c)
	s.tried[name] = true
	w.note("  %s", c)
	if through {
		return r.And("tool_call", Row{"name": name, "arguments": Row{"text": c.text}})
	}
	return r.And(name, Row{"text": c.text})
}

// toolOf picks one of some tools, or any tool if there are none.
func (w *walk) toolOf(tools set) string {
	if len(tools) == 0 {
		return pick(w, toolNames)
	}
	return pick(w, slices.Sorted(maps.Keys(tools)))
}

func (w *walk) someTools(count int) []string {
	var names []string
	for _, i := range w.random.Perm(len(toolNames))[:count] {
		names = append(names, toolNames[i])
	}
	return names
}
