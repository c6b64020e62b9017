package main

import (
	"maps"
	"slices"

	"dsh-tool-search/bench/labelled"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/choice"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/quality"
)

const (
	// Each set's searches weigh as much as this many, however many it has. Its tasks count one each.
	searchesPerSet = 30
	// mostSearches bounds the time spent on one set.
	mostSearches = 200
	penalty      = 0.3
)

// fit takes the models in turn, since the first decides which tools the second gets to weigh.
func fit(sets []*labelled.Set, own []catalog.Definition) choice.Model {
	model := choice.Model{Answered: make(choice.Weights, len(choice.AnsweredFeatures))}
	var answered, needed []example
	for _, set := range sets {
		answered = append(answered, answeredExamples(model, set, set.Session(own))...)
	}
	model.Answered = regress(answered, len(choice.AnsweredFeatures), penalty/10)
	for _, set := range sets {
		needed = append(needed, neededExamples(model, set, set.Session(own))...)
	}
	model.Needed = regress(needed, len(choice.NeededFeatures), penalty)
	return model
}

func sample(set *labelled.Set) (queries []labelled.Query, weight float64) {
	for i := 0; i < len(set.Queries); i += 1 + len(set.Queries)/mostSearches {
		queries = append(queries, set.Queries[i])
	}
	return queries, searchesPerSet / float64(len(queries))
}

// answeredExamples takes the probes that find a right tool, and asks each again with that tool uninstalled.
func answeredExamples(model choice.Model, set *labelled.Set, session quality.Session) []example {
	var examples []example
	queries, weight := sample(set)
	for _, task := range set.Tasks {
		for _, call := range task.Calls {
			queries = append(queries, labelled.Query{Text: call.Arguments.Query, Relevant: slices.Concat(task.Needs...)})
		}
	}
	for _, query := range queries {
		request := choice.Request{Queries: []string{query.Text}, Visible: session.Visible}
		with := model.Examine(session.Tools, request).Probes
		if len(with) == 0 {
			continue
		}
		without := model.Examine(uninstall(session.Tools, query.Relevant), request).Probes
		for _, text := range slices.Sorted(maps.Keys(with)) {
			found := slices.ContainsFunc(with[text].Tools, func(name string) bool { return slices.Contains(query.Relevant, name) })
			if found {
				examples = append(examples, example{with[text].Answered, true, weight})
			}
			if gone, judged := without[text]; judged && (found || len(query.Relevant) == 0) {
				examples = append(examples, example{gone.Answered, false, weight})
			}
		}
	}
	return examples
}

// uninstall removes some tools, with their servers and those that do the same job.
func uninstall(tools *catalog.Catalog, removed []string) *catalog.Catalog {
	gone := slices.Clone(removed)
	for _, category := range tools.Categories() {
		if slices.ContainsFunc(removed, func(name string) bool {
			server := names.Server(name)
			return server != "" && (server == category.ID || tools.Rivals(server, category.ID))
		}) {
			gone = append(gone, tools.WithPrefix(names.ServerPrefix(category.ID))...)
		}
	}
	return tools.Changed(nil, gone)
}

// neededExamples has a row for each tool that a search weighs.
func neededExamples(model choice.Model, set *labelled.Set, session quality.Session) []example {
	var examples []example
	play := func(task quality.Task, weight float64) {
		needs := slices.Concat(task.Needs...)
		session.Choose = func(tools *catalog.Catalog, request choice.Request) choice.Result {
			evidence := model.Examine(tools, request).Needed
			for _, name := range slices.Sorted(maps.Keys(evidence)) {
				examples = append(examples, example{evidence[name], slices.Contains(needs, name), weight})
			}
			return choice.Result{}
		}
		session.Play(task)
	}
	queries, weight := sample(set)
	for _, query := range queries {
		play(quality.Search(query.Text, query.Relevant), weight)
	}
	for _, task := range set.Tasks {
		play(task, 1)
	}
	return examples
}
