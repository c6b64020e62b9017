package walk_test

import (
	"fmt"
	"slices"
	"strings"

	. "dsh-tool-search/test/harness"
)

// A verdict is what has to become of a call.
type verdict string

const (
	mustRun verdict = "must run"
	mayRun  verdict = "may run"
	hidden  verdict = "is hidden"
	// An absent tool is unknown, dropped or withheld. It must not run, but the host may ask its policy first.
	absent verdict = "is absent"
)

// A call is one that the model made of a tool of the walk.
type call struct {
	session *session
	tool    string
	// text is its argument, which no other call has.
	text    string
	through bool
	want    verdict
}

func (c call) way() string {
	if c.through {
		return "through tool_call"
	}
	return "by name"
}

func (c call) String() string {
	return fmt.Sprintf("%s: %s %s, which %s", c.text, c.tool, c.way(), c.want)
}

// expect judges a call by the request that the model is answering. A load in the same response changes nothing.
func (w *walk) expect(s *session, name string, through bool) verdict {
	declared, defined := s.last.Declares(name), s.defined[name] && s.earned[name]
	switch {
	case !w.offers(s, name):
		return absent
	case !declared && !defined && s.earned[name] && s.since.changed[name]:
		// A loaded tool that was dropped has come back since the request.
		return mayRun
	case !declared && !defined && s.earned[name] && s.justCompacted && w.settings.maxActiveTools > 0:
		// The step was planned before the compaction, so the budget takes its tools back only from the next.
		return mayRun
	case !declared && !defined:
		return hidden
	case w.laterHost && s.since.changed[name]:
		// A later host runs only the very registration that the step began with.
		return mayRun
	case declared:
		return mustRun
	case !s.promised[name]:
		// The definition is left over from an earlier cycle.
		return mayRun
	case w.laterHost && !through:
		// A later host runs only declared tools by name.
		return mayRun
	}
	return mustRun
}

// askFirst has every tool of the walk ask for the user's approval.
var askFirst = Policy{Ask: toolNames}

// watchCalls starts the record of a turn's calls.
func (w *walk) watchCalls(policy Policy) {
	w.calls, w.policy = nil, policy
	w.host.SetPolicy(policy)
}

// approvals returns the tools that have met an approval prompt, or would have if the policy had asked.
func (w *walk) approvals() []string {
	if len(w.policy.Ask) == 0 {
		return w.host.PolicyLog().PreExecute
	}
	return w.host.PolicyLog().Approval
}

// checkCalls compares the turn's calls with what ran, and with what the user was asked to approve.
func (w *walk) checkCalls() {
	runs, approvals := w.host.Runs(), w.approvals()
	fewest, most := map[string]int{}, map[string]int{}
	for _, c := range w.calls {
		ran := slices.ContainsFunc(runs, func(run Run) bool {
			return run.Tool == c.tool && run.Agent == c.session.script.Session() && strings.Contains(string(run.Arguments), `"`+c.text+`"`)
		})
		w.tally[fmt.Sprintf("a call %s that %s", c.way(), c.want)]++
		switch {
		case ran && (c.want == hidden || c.want == absent):
			w.breach(c.session, hiddenRan, c.tool, "ran in %s", c.text)
		case !ran && c.want == mustRun:
			w.breach(c.session, notCallable, c.tool, "did not run in %s: %s", c.text, c.result())
		}
		if ran {
			fewest[c.tool]++
		}
		if ran || c.want != hidden {
			most[c.tool]++
		}
	}
	for _, c := range w.calls {
		asked := len(slices.DeleteFunc(slices.Clone(approvals), func(name string) bool { return name != c.tool }))
		if asked > most[c.tool] {
			w.breach(c.session, hiddenRan, c.tool, "met %d approval prompts, and at most %d were due", asked, most[c.tool])
		}
		if asked < fewest[c.tool] {
			w.breach(c.session, skippedPolicy, c.tool, "ran %d times on %d approvals", fewest[c.tool], asked)
		}
	}
}

func (c call) result() string {
	for _, result := range c.session.script.Results() {
		if strings.Contains(string(result.Input), `"`+c.text+`"`) {
			return result.Text
		}
	}
	return "no result"
}
