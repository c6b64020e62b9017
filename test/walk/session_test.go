package walk_test

import (
	"encoding/json"
	"maps"

	. "dsh-tool-search/test/harness"
)

// A set holds tool names. No value in it is false.
type set map[string]bool

func (s set) keepOnly(others set) {
	maps.DeleteFunc(s, func(name string, _ bool) bool { return !others[name] })
}

// A session holds what one agent's model has read, and so what it may expect.
type session struct {
	name   string
	model  string
	agent  *Agent
	script *Script
	// read counts the script's requests that have been checked.
	read int

	// last is the newest request for a step, and defined are the tools with an inline definition in it.
	last    *Request
	defined set
	since   changes
	// summarised is set when a request for a summary has followed the last request.
	summarised bool
	// justCompacted is set when the last request was the first after an automatic compaction.
	justCompacted bool
	// startsAfresh is set when the next request need not continue the last.
	startsAfresh bool

	// promised must be callable: the model was told so.
	promised set
	// earned may be callable: they were loaded, pinned or tried. Every other tool must be hidden.
	earned set
	// loaded were hidden until the model was told that they are loaded.
	loaded set
	// tried were called in this cycle, and ran are those of them that ran.
	tried, ran set
	// awaited are loads of the last response that nothing stands in the way of.
	awaited set
	// hiddenAgain were hidden by the last /compact.
	hiddenAgain set
	// leftOver had a definition in the messages that the last compaction kept, though they may be hidden now.
	leftOver set

	// withheld are behind another plugin's mask.
	withheld set
	liftMask func()

	// afterLastTurn is a copy of the session as its last turn left it.
	afterLastTurn *session
}

// changes are what has happened to a session since its last request.
type changes struct {
	settingsChanged bool
	forked          bool
	// changed were added, reworded or dropped. masked were withheld or given back.
	changed, masked set
}

func noChanges() changes { return changes{changed: set{}, masked: set{}} }

func newSession(name string) *session {
	return &session{
		name: name, since: noChanges(),
		promised: set{}, earned: set{}, loaded: set{}, tried: set{}, ran: set{}, awaited: set{},
	}
}

// forked returns a session with the same history and no mask.
func (s *session) forked(name string) *session {
	fork := *s
	fork.name, fork.agent, fork.script, fork.read = name, nil, nil, 0
	for _, names := range []*set{&fork.promised, &fork.earned, &fork.loaded, &fork.tried, &fork.ran, &fork.awaited, &fork.since.changed, &fork.since.masked} {
		*names = maps.Clone(*names)
	}
	fork.since.forked = true
	fork.reopened()
	return &fork
}

// reopened notes that the session has a new agent, which the other plugin has not masked.
func (s *session) reopened() {
	s.setWithheld(nil)
}

func (s *session) setWithheld(names []string) {
	maps.Copy(s.since.masked, s.withheld)
	s.withheld = set{}
	for _, name := range names {
		s.withheld[name], s.since.masked[name] = true, true
	}
}

// learn takes the model's part in reading new passages.
func (s *session) learn(passages []passage) {
	for _, p := range passages {
		for _, match := range loadedLine.FindAllStringSubmatch(p.text, -1) {
			name := match[1]
			s.promised[name], s.earned[name] = true, true
			if match[2] == "loaded" {
				s.loaded[name] = true
			}
			delete(s.awaited, name)
		}
		if match := ranLine.FindStringSubmatch(p.text); match != nil {
			s.ran[match[1]] = true
		}
	}
	// A call of a hidden tool may load it.
	maps.Copy(s.earned, s.tried)
}

// endCycle follows any compaction. Only the loaded tools that ran are sure to stay.
func (s *session) endCycle() {
	s.loaded.keepOnly(s.ran)
	s.promised = maps.Clone(s.loaded)
	s.tried, s.ran = set{}, set{}
	s.startsAfresh = true
}

// endCycleByHand follows /compact, which must also hide the tools that were not called.
func (s *session) endCycleByHand() {
	s.hiddenAgain = maps.Clone(s.earned)
	maps.DeleteFunc(s.hiddenAgain, func(name string, _ bool) bool { return s.tried[name] })
	s.earned.keepOnly(s.tried)
	s.endCycle()
}

// compactions counts the successful ones in the session's log.
func (s *session) compactions() int {
	count := 0
	for _, event := range s.agent.Events("compaction/end") {
		var end struct{ Error any }
		if json.Unmarshal(event.Data, &end) == nil && end.Error == nil {
			count++
		}
	}
	return count
}

// offers reports whether a tool is in the session's catalog.
func (w *walk) offers(s *session, name string) bool { return w.catalog.has(name) && !s.withheld[name] }
