package main

import (
	"encoding/json"
	"strings"

	"dsh-tool-search/bench/workload"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/test/harness"
)

// A variant is one way of giving an agent its tools.
type variant struct {
	name    string
	options harness.Options
	mount   func(task) []harness.Tool
	// onSearch runs just before the model's search does.
	onSearch func(*harness.Host, *harness.Agent, *workload.Need)
}

var (
	noPlugin = variant{name: "No plugin", options: harness.Options{NoPlugin: true}, mount: wholeCatalog}
	older    = variant{
		name: "Five declared per search", options: harness.Options{NoPlugin: true},
		mount: func(task) []harness.Tool { return []harness.Tool{olderSearch("")} }, onSearch: declareMatches,
	}
	native    = variant{name: "`delivery: native`", options: harness.Options{Config: `{"delivery": "native"}`}, mount: wholeCatalog}
	byDefault = variant{name: "Default", mount: wholeCatalog}
	floor     = variant{
		name: "Floor", options: harness.Options{NoPlugin: true},
		mount: func(k task) []harness.Tool { return fixtures(k, k.neededTools()) },
	}
	variants = []variant{noPlugin, older, native, byDefault, floor}
)

func wholeCatalog(k task) []harness.Tool { return fixtures(k, k.tools) }

func fixtures(k task, definitions []catalog.Definition) []harness.Tool {
	tools := workload.Fixtures(definitions)
	for i, tool := range tools {
		if k.needed(tool.Name) {
			tools[i].Reply = reading()
		}
	}
	return tools
}

// olderSearch stands in for the older plugins at their cheapest: one small entry, and no overview.
func olderSearch(reply string) harness.Tool {
	return harness.Tool{
		Name:        names.ToolSearch,
		Description: "Search the hidden tools. The five best matches become callable in your next response.",
		Parameters:  json.RawMessage(`{"type":"object","properties":{"query":{"type":"string"}},"required":["query"]}`),
		Reply:       reply,
	}
}

func declareMatches(host *harness.Host, agent *harness.Agent, need *workload.Need) {
	tools := workload.Fixtures(need.Matches)
	var lines []string
	for i, match := range need.Matches {
		tools[i].Reply = reading()
		lines = append(lines, match.Name+" "+catalog.NewTool(match).Summary())
	}
	host.Register(olderSearch(strings.Join(lines, "\n")))
	agent.Register(tools...)
}

// play returns the mean bill of the tasks on each route.
func (v variant) play(t harness.T, s session, tasks []task) map[string]bill {
	host := harness.Start(t, v.options)
	s.writeFiles(t, host.Home.Workspace)
	means := map[string]bill{}
	for _, k := range tasks {
		tools := v.mount(k)
		host.Register(tools...)
		for _, route := range routes {
			agent := host.NewAgentOn(route)
			model := &model{t: t}
			if v.onSearch != nil {
				model.onSearch = func(need *workload.Need) { v.onSearch(host, agent, need) }
			}
			for i, steps := range s.turns(k) {
				if i > 0 {
					agent.Compact()
				}
				model.playTurn(agent, steps)
			}
			means[route] = means[route].plus(price(agent.Requests(), model.detours, k), 1/float64(len(tasks)))
			agent.Dispose()
		}
		var names []string
		for _, tool := range tools {
			names = append(names, tool.Name)
		}
		host.Drop(names...)
	}
	return means
}
