package walk_test

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	. "dsh-tool-search/test/harness"
)

const (
	maxSessions = 3
	shortPrompt = "Go on."
)

var (
	// longPrompt makes a history that is worth compacting, and too long to bill again.
	longPrompt = strings.Repeat("Please keep all of this in mind. ", 600)
	// hugePrompt sets off an automatic compaction.
	hugePrompt = strings.Repeat(longPrompt, 5)
)

// An action is something that a user, another plugin or the provider does.
type action struct {
	name string
	// cards is how often it comes in one deck.
	cards int
	do    func(*walk, *session)
}

var actions = []action{
	{"a turn", 16, func(w *walk, s *session) { w.work(s, shortPrompt) }},
	{"a turn with a long prompt", 3, func(w *walk, s *session) { w.work(s, longPrompt) }},
	{"a turn that compacts automatically", 2, func(w *walk, s *session) { w.work(s, hugePrompt) }},
	{"a turn that is cancelled in a request", 1, (*walk).cancelRequest},
	{"a turn that is cancelled in a call", 1, (*walk).cancelCall},
	{"a turn with a 503, which is retried", 1, (*walk).failAndRetry},
	{"a turn that ends in an unrelated 400", 1, (*walk).failForGood},
	{"a turn with a load that the provider rejects", 2, (*walk).rejectLoad},
	{"a subagent", 1, (*walk).delegate},
	{"a forked subagent", 1, (*walk).delegateToFork},
	{"/compact", 4, (*walk).compact},
	{"dispose and resume", 3, (*walk).reopen},
	{"restart the host", 1, (*walk).restart},
	{"fork", 2, (*walk).fork},
	{"open another session", 1, (*walk).newSession},
	{"change the model", 3, (*walk).changeModel},
	{"change a setting", 4, (*walk).changeSettings},
	{"change the catalog", 3, (*walk).changeCatalog},
	{"another plugin sets or lifts its mask", 3, (*walk).changeMask},
	{"kill the sidecar", 2, (*walk).killSidecar},
}

func newDeck() []action {
	var deck []action
	for _, a := range actions {
		deck = append(deck, slices.Repeat([]action{a}, a.cards)...)
	}
	return deck
}

// play runs a turn, which has to end in the given way, and checks all that happened in it.
func (w *walk) play(s *session, prompt, end string, steps ...Step) {
	w.watchCalls(askFirst)
	w.finish(s, s.agent.Try(prompt, steps...), end)
}

func (w *walk) finish(s *session, turn Turn, end string) {
	if w.t.Failed() {
		// A check failed inside a step, where it could end only that step.
		w.t.FailNow()
	}
	if turn.End != end || turn.Unplayed > 0 {
		w.breach(s, lostTurn, "", "the turn ended as %q and not %q, with %d steps to go: %s", turn.End, end, turn.Unplayed, turn.Error)
	}
	w.catchUp(s)
	w.checkCalls()
	s.afterLastTurn = s.forked(s.name)
}

func (w *walk) work(s *session, prompt string) { w.play(s, prompt, "completed", w.someSteps(s)...) }

func (w *walk) cancelRequest(s *session) {
	w.play(s, shortPrompt, "aborted", w.randomStep(s), After(s.agent.Cancel, Hang()))
}

func (w *walk) cancelCall(s *session) {
	w.watchCalls(askFirst)
	runsBefore := len(w.host.Runs())
	wait := s.agent.Begin(shortPrompt, Func(func(*Request) Response {
		w.catchUp(s)
		return w.load(s, Response{}, pick(w, toolNames)).And(stuckTool, nil)
	}))
	Eventually(w.t, "the call that never ends", func() bool { return w.t.Failed() || len(w.host.Runs()) > runsBefore })
	s.agent.Cancel()
	w.finish(s, wait(), "aborted")
	// The model has yet to read the load's result, which the next action could make untrue.
	w.work(s, shortPrompt)
}

func (w *walk) failAndRetry(s *session) {
	w.play(s, shortPrompt, "completed", w.randomStep(s), Fail(http.StatusServiceUnavailable, "Try again later."), w.randomStep(s))
}

func (w *walk) failForGood(s *session) {
	// The provider has accepted these tools one request before.
	accept := Call("tool_list", nil)
	w.play(s, shortPrompt, "error", w.randomStep(s), accept, accept, Fail(http.StatusBadRequest, "Content Exists Risk"))
}

// rejectLoad refuses the first request that declares a tool. The turn must go on without it.
func (w *walk) rejectLoad(s *session) {
	name, isNew := pick(w, toolNames), false
	w.play(s, shortPrompt, "completed", Func(func(request *Request) Response {
		w.catchUp(s)
		isNew = !s.earned[name] && !request.Declares(name)
		return w.load(s, Response{}, name)
	}), Func(func(request *Request) Response {
		if w.catchUp(s); !isNew || !request.Declares(name) {
			return w.respond(s)
		}
		w.note("the provider rejects %s", name)
		w.tally["rejections"]++
		// Promise 3 outranks the cache.
		s.startsAfresh = true
		return Fail(http.StatusBadRequest, "Invalid schema for function '"+name+"'")
	}), w.randomStep(s))
}

func (w *walk) delegate(s *session) { w.runSubagent(s, "subagent", newSession(s.name+"'s subagent")) }

func (w *walk) delegateToFork(s *session) {
	// Its history ends with the parent's last turn, even if /compact has run since.
	child := cmp.Or(s.afterLastTurn, newSession("")).forked(s.name + "'s forked subagent")
	// The host gives a subagent a prompt and tools of its own.
	child.startsAfresh = true
	w.runSubagent(s, "subagent_fork", child)
}

// runSubagent draws nothing for the parent, which runs at the same time and would make the walk unrepeatable.
func (w *walk) runSubagent(parent *session, tool string, child *session) {
	child.script = w.host.Model.ScriptNext(w.randomStep(child), w.randomStep(child), w.randomStep(child))
	// The host turns down whatever a subagent would need approval for.
	w.watchCalls(Policy{})
	w.finish(parent, parent.agent.Try(shortPrompt, Call(tool, `{"description":"Help","prompt":"Help me."}`)), "completed")
	if len(child.script.Requests()) < 4 {
		w.breach(child, lostTurn, "", "it ended after %d requests", len(child.script.Requests()))
	}
	w.catchUp(child)
}

func (w *walk) compact(s *session) {
	before := s.compactions()
	result := s.agent.Command("/compact")
	w.catchUp(s)
	s.summarised = false
	if s.compactions() == before {
		w.note("nothing was compacted: %s", result.Text)
		return
	}
	w.tally["/compact"]++
	s.endCycleByHand()
}

func (w *walk) reopen(s *session) {
	s.agent.Dispose()
	s.agent.Resume()
	s.reopened()
}

func (w *walk) restart(*session) {
	w.host.Options.Tools = w.catalog.tools()
	w.host.Restart()
	for _, s := range w.sessions {
		s.agent.Resume()
		s.reopened()
	}
}

func (w *walk) fork(s *session) { w.add(s.forked(w.nextName()), s.agent.Fork()) }

func (w *walk) newSession(*session) {
	s := newSession(w.nextName())
	s.model = pick(w, []string{Flash, Pro})
	w.add(s, w.host.NewAgentOn(s.model))
}

func (w *walk) nextName() string {
	w.sessionsMade++
	return fmt.Sprint("session ", w.sessionsMade)
}

func (w *walk) add(s *session, agent *Agent) {
	w.note("%s is on %s", s.name, s.model)
	s.agent, s.script = agent, w.host.Model.Script(agent.ID)
	w.sessions = append(w.sessions, s)
	if len(w.sessions) > maxSessions {
		w.sessions[0].agent.Dispose()
		w.sessions = w.sessions[1:]
	}
}

func (w *walk) changeModel(s *session) {
	s.model = map[string]string{Flash: Pro, Pro: Flash}[s.model]
	w.note("to %s", s.model)
	s.agent.SetModel(s.model)
}

func (w *walk) changeSettings(s *session) {
	w.settings = w.settings.varied(w)
	w.note("to %+v", w.settings)
	if err := w.host.SetConfig(w.settings.config()); err != nil {
		w.t.Fatal(err)
	}
	// The sidecar answers in order, so it has the settings once it has answered this.
	s.agent.Command("/tools")
	for _, each := range w.sessions {
		each.since.settingsChanged = true
	}
}

// changeCatalog prefers a tool that the session has loaded, where a change matters most.
func (w *walk) changeCatalog(s *session) {
	name := w.toolOf(s.promised)
	switch {
	case !w.catalog.has(name):
		w.note("add %s", name)
		w.catalog[name] = 0
		w.host.Register(w.catalog.tool(name))
	case w.oneIn(2):
		w.note("reword %s", name)
		w.catalog[name]++
		w.host.Register(w.catalog.tool(name))
	default:
		w.note("drop %s", name)
		delete(w.catalog, name)
		w.host.Drop(name)
	}
	for _, each := range w.sessions {
		each.since.changed[name] = true
	}
}

func (w *walk) changeMask(s *session) {
	if len(s.withheld) > 0 {
		w.note("lift")
		s.liftMask()
		s.setWithheld(nil)
		return
	}
	names := slices.DeleteFunc([]string{w.toolOf(s.promised), pick(w, toolNames)}, func(name string) bool { return !w.catalog.has(name) })
	if len(names) > 0 {
		w.note("withhold %v", names)
		s.liftMask = s.agent.Deny(names...)
		s.setWithheld(names)
	}
}

// killSidecar spares a sidecar that has only just started. Two deaths in a row are an outage, in which loads may fail.
func (w *walk) killSidecar(*session) {
	if w.sidecarServed {
		w.note("the sidecar is killed")
		w.host.KillSidecar()
		w.sidecarKills++
		w.sidecarServed = false
	}
}

// settle leaves a later host the moment that a person would, between one action and the next.
func (w *walk) settle() {
	for _, s := range w.sessions {
		s.agent.Settle()
	}
}
