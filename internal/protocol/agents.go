package protocol

import (
	"slices"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/entry"
	"dsh-tool-search/internal/events"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/visibility"
)

// slowToIndex is the size of catalog that is indexed while the model thinks, and not at its first search.
const slowToIndex = 1000

type agent struct {
	visibility.Agent
	reportedBreaches int
}

type wireEvent struct {
	events.Event
	Tools []wireTool `json:"tools"`
}

// facts lead the params of every method about an agent.
type facts struct {
	Agent string `json:"agent"`
	// Open starts the agent afresh, and Events are then its whole log.
	Open   *visibility.Origin `json:"open"`
	Events []wireEvent        `json:"events"`

	Catalog      string           `json:"catalog"`
	Route        visibility.Route `json:"route"`
	Sections     []string         `json:"sections"`
	Collected    []string         `json:"collected"`
	HistoryBytes int              `json:"historyBytes"`
	// Scope and Guidance can be large, and are left out while they haven't changed.
	Scope    *visibility.Scope `json:"scope"`
	Guidance map[string]string `json:"guidance"`
}

// learn applies the facts and returns the agent's view.
func (s *sidecar) learn(f facts) (*visibility.View, error) {
	tools, err := s.catalog(f.Catalog)
	if err != nil {
		return nil, err
	}
	if f.Open != nil {
		s.agents[f.Agent] = &agent{Agent: visibility.Agent{Origin: *f.Open, Scope: &visibility.Scope{}}}
	}
	a := s.agents[f.Agent]
	if a == nil {
		return nil, fault(CodeOutOfOrder, "agent %q is not open: send open with its first facts", text.Clip(f.Agent, 100))
	}
	if tools != a.Catalog && len(tools.Tools) > slowToIndex {
		go prepare(tools)
	}
	a.Catalog, a.Route, a.Sections, a.Collected, a.HistoryBytes = tools, f.Route, f.Sections, f.Collected, f.HistoryBytes
	if f.Scope != nil {
		slices.Sort(f.Scope.Withheld)
		a.Scope = f.Scope
	}
	if f.Guidance != nil {
		a.Guidance = f.Guidance
	}
	for _, event := range f.Events {
		for _, tool := range event.Tools {
			event.Event.Tools = append(event.Event.Tools, tool.definition())
		}
		a.Observe(event.Event)
	}
	return a.View(s.settings), nil
}

func prepare(tools *catalog.Catalog) {
	// A panic here comes again at the first search, where it fails only that request.
	defer func() { _ = recover() }()
	tools.Prepare()
}

type planResult struct {
	// Plan is null for an agent that is to run as without the plugin.
	Plan *visibility.Plan `json:"plan"`
	// Notice is for the log.
	Notice string `json:"notice,omitempty"`
	// Breaches are those of the invariant that no earlier answer told.
	Breaches []string `json:"breaches,omitempty"`
}

func (s *sidecar) plan(params facts) (*planResult, error) {
	if a := s.agents[params.Agent]; a != nil {
		a.EndCalls()
	}
	view, err := s.learn(params)
	if err != nil {
		return nil, err
	}
	a := s.agents[params.Agent]
	result := &planResult{Breaches: view.Breaches()[a.reportedBreaches:]}
	a.reportedBreaches += len(result.Breaches)
	var aside bool
	if aside, result.Notice = view.Aside(); !aside {
		result.Plan = view.Plan()
	}
	return result, nil
}

type callParams struct {
	facts
	CallID string `json:"callId"`
	Name   string `json:"name"`
	// Arguments is JSON text, for the same reasons as a tool's schema.
	Arguments string `json:"arguments"`
}

func (s *sidecar) call(params callParams) (entry.Answer, error) {
	view, err := s.learn(params.facts)
	if err != nil {
		return entry.Answer{}, err
	}
	return entry.Call(view, params.CallID, params.Name, params.Arguments), nil
}

type closeAgentParams struct {
	Agent string `json:"agent"`
}

func (s *sidecar) closeAgent(params closeAgentParams) (empty, error) {
	delete(s.agents, params.Agent)
	return empty{}, nil
}
