package walk_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	. "dsh-tool-search/test/harness"
)

// A rule is one of the plugin's promises, as the walk can check it.
type rule string

const (
	hiddenRan        rule = "a hidden tool neither runs nor meets an approval prompt"
	notCallable      rule = "a loaded tool is callable"
	skippedPolicy    rule = "a call passes the host's policy under the tool's own name"
	lostTurn         rule = "the plugin costs no turn"
	notHidden        rule = "an agent sees only what it has loaded, and /compact hides what it has not called"
	withheldNamed    rule = "a withheld tool is never mentioned"
	resultRepeats    rule = "each definition is sent once, and no result repeats it"
	messageRepeats   rule = "each definition is sent once, and no message repeats it"
	declarationMoved rule = "what was declared stays as sent"
	addedAtTheStart  rule = "a load keeps the prompt cache"
	systemChanged    rule = "within a cycle the system prompt stays as sent"
	cacheLost        rule = "within a cycle a request only appends to the last"
)

// breach ends the walk. The tool is "" where no single one is at fault.
func (w *walk) breach(s *session, broken rule, tool, format string, args ...any) {
	w.t.Helper()
	w.t.Fatalf("%s: broken promise: %s\n%s", s.name, broken, strings.TrimSpace(tool+" "+fmt.Sprintf(format, args...)))
}

// catchUp checks the session's requests that have come since it was last called.
func (w *walk) catchUp(s *session) {
	for _, request := range s.script.Requests()[s.read:] {
		s.read++
		if request.Compact {
			// The summary may swallow results that no other request has shown.
			s.learn(newPassages(s.last, request))
			s.summarised = true
		} else {
			w.checkRequest(s, request)
		}
	}
}

func (w *walk) checkRequest(s *session, request *Request) {
	w.tally["requests"]++
	w.sidecarServed = true
	added := newPassages(s.last, request)
	s.learn(added)
	if s.justCompacted = s.summarised && firstChangedMessage(s.last, request) >= 0; s.justCompacted {
		w.note("%s was compacted automatically", s.name)
		w.tally["automatic compactions"]++
		s.endCycle()
	}
	for _, name := range w.settings.pins {
		s.earned[name] = true
	}
	s.defined = definedIn(passagesOf(request))
	if s.startsAfresh {
		s.leftOver = maps.Clone(s.defined)
		maps.DeleteFunc(s.leftOver, func(name string, _ bool) bool { return s.promised[name] })
	}
	maps.Copy(s.promised, definedIn(added))

	w.checkShown(s, request, added)
	w.checkWithheld(s, request, added)
	if s.last != nil && !s.startsAfresh {
		w.checkSentOnce(s, request, added)
		w.checkCache(s, request)
	}
	s.last, s.since, s.awaited = request, noChanges(), set{}
	s.summarised, s.startsAfresh = false, false
}

// checkShown checks that the request shows every tool that was promised, and none that wasn't earned.
func (w *walk) checkShown(s *session, request *Request, added []passage) {
	for name := range s.awaited {
		if w.offers(s, name) {
			w.breach(s, notCallable, name, "was not loaded: %.600v", added)
		}
	}
	for name := range s.promised {
		inline := s.defined[name] && request.Declares("tool_call")
		if w.offers(s, name) && !request.Declares(name) && !inline {
			w.breach(s, notCallable, name, "is neither declared nor defined for tool_call")
		}
	}
	shown := definedIn(added)
	maps.Copy(shown, declaredIn(request))
	for name := range shown {
		if !s.earned[name] {
			w.breach(s, notHidden, name, "is shown")
		}
	}
}

func (w *walk) checkWithheld(s *session, request *Request, added []passage) {
	for name := range s.withheld {
		// Once it is dropped too, it is a dropped tool like any other.
		if !w.catalog.has(name) {
			continue
		}
		if request.Declares(name) {
			w.breach(s, withheldNamed, name, "is declared")
		}
		for _, p := range added {
			echoed := p.tool == name || strings.Contains(p.input, name)
			if !echoed && strings.Contains(p.text, shortName(name)) {
				w.breach(s, withheldNamed, name, "is in:\n%.2000s", p.text)
			}
		}
	}
}

func (w *walk) checkSentOnce(s *session, request *Request, added []passage) {
	var whole strings.Builder
	for _, p := range passagesOf(request) {
		whole.WriteString(p.text + "\n")
	}
	for _, p := range added {
		broken := resultRepeats
		if p.callID == "" {
			broken = messageRepeats
		}
		for _, match := range definitionLine.FindAllStringSubmatch(p.text, -1) {
			name, definition := match[1], match[2]
			if request.Declares(name) || (strings.Count(whole.String(), definition) > 1 && !s.leftOver[name]) {
				w.breach(s, broken, name, "is defined again in:\n%.1000s", p.text)
			}
		}
	}
}

// checkStderr allows the plugin one line about its sidecar for each time that the walk has killed it.
func (w *walk) checkStderr() {
	lines := slices.DeleteFunc(strings.Split(w.host.Stderr(), "\n"), func(line string) bool {
		return !strings.Contains(line, "tool-search") && !strings.Contains(line, "panic")
	})
	isFault := func(line string) bool { return !strings.Contains(line, "sidecar") }
	if len(lines) > w.sidecarKills || slices.ContainsFunc(lines, isFault) {
		w.t.Fatalf("the plugin reports a fault:\n%s", w.host.Stderr())
	}
}
