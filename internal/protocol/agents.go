package protocol

import (
	"encoding/json"
	"slices"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/entry"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/habits"
	"dsh-tool-search/internal/step"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

// slowToIndex is the size of catalog that is indexed while the model thinks, and not at its first search.
const slowToIndex = 1000

// agent is an agent's state, and the facts that the bridge last sent.
type agent struct {
	state step.State
	facts visibility.Facts
}

type wireEvent struct {
	events.Event
	Tools []wireTool `json:"tools"`
}

// opening starts an agent afresh. The events that come with it are its whole log.
type opening struct {
	visibility.Origin
	// Plan is the last one, if an earlier sidecar made any.
	Plan visibility.Plan `json:"plan"`
}

// agentParams lead the params of every method about an agent.
type agentParams struct {
	Agent     string      `json:"agent"`
	Open      *opening    `json:"open"`
	CatalogID string      `json:"catalog"`
	Events    []wireEvent `json:"events"`
	// Habits is the stored record of the agent's workspace.
	Habits json.RawMessage `json:"habits"`
	// Habits, and the Scope and Guidance of these, can be large, and are left out while they haven't changed.
	visibility.Facts
}

// take has an agent take one step with the facts of a request, and keeps its new state.
func take[Result any](s *sidecar, params agentParams, do func(step.State, step.Facts) (step.State, Result)) (result Result, err error) {
	facts := step.Facts{Facts: params.Facts}
	if facts.Catalog, err = s.catalog(params.CatalogID); err != nil {
		return result, err
	}
	before, isOpen := s.agents[params.Agent]
	if params.Open != nil {
		before = agent{step.State{Last: params.Open.Plan}, visibility.Facts{Origin: params.Open.Origin, Scope: &visibility.Scope{}}}
	} else if !isOpen {
		return result, fault(CodeOutOfOrder, "agent %q is not open: send open with its first facts", text.Clip(params.Agent, 100))
	}
	if facts.Catalog != before.facts.Catalog && len(facts.Catalog.Tools) > slowToIndex {
		go prepare(facts.Catalog)
	}
	facts.Settings, facts.Origin = s.settings, before.facts.Origin
	if facts.Scope == nil {
		facts.Scope = before.facts.Scope
	} else {
		slices.Sort(facts.Scope.Withheld)
	}
	if facts.Guidance == nil {
		facts.Guidance = before.facts.Guidance
	}
	if facts.Habits = before.facts.Habits; params.Habits != nil {
		facts.Habits = habits.ReadWorkspace(params.Habits)
	}
	for _, event := range params.Events {
		for _, tool := range event.Tools {
			event.Event.Tools = append(event.Event.Tools, tool.definition())
		}
		facts.Events = append(facts.Events, event.Event)
	}
	state, result := do(before.state, facts)
	s.agents[params.Agent] = agent{state, facts.Facts}
	return result, nil
}

func prepare(tools *catalog.Catalog) {
	// A panic here comes again at the first search, where it fails only that request.
	defer func() { _ = recover() }()
	tools.Prepare()
}

func (s *sidecar) plan(params agentParams) (visibility.Plan, error) {
	return take(s, params, step.Plan)
}

type callParams struct {
	agentParams
	step.Call
}

func (s *sidecar) call(params callParams) (step.Answer, error) {
	return take(s, params.agentParams, func(state step.State, facts step.Facts) (step.State, step.Answer) {
		return step.Respond(state, facts, params.Call)
	})
}

type explanation struct {
	Text string `json:"text"`
}

func (s *sidecar) explain(params callParams) (explanation, error) {
	view, err := take(s, params.agentParams, step.View)
	if err != nil {
		return explanation{}, err
	}
	return explanation{entry.ExplainFailure(view, params.Name, params.Arguments)}, nil
}

type recoverParams struct {
	agentParams
	Failure events.Event `json:"failure"`
}

func (s *sidecar) recover(params recoverParams) (step.Recovery, error) {
	return take(s, params.agentParams, func(state step.State, facts step.Facts) (step.State, step.Recovery) {
		return step.Recover(state, facts, params.Failure)
	})
}

type closeAgentParams struct {
	Agent string `json:"agent"`
}

func (s *sidecar) closeAgent(params closeAgentParams) (empty, error) {
	delete(s.agents, params.Agent)
	return empty{}, nil
}
