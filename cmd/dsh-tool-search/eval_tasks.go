package main

import (
	"encoding/json"
	"slices"
	"strings"

	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/userfile/textfile"
	"dsh-tool-search/internal/userfile/toolfile"
	"dsh-tool-search/internal/visibility"
)

func evalTasks(out output, s *session, path string) error {
	tasks, err := toolfile.ReadTasks(path)
	if err != nil {
		return err
	}
	file := textfile.Name(path)
	var labels []label
	for _, task := range tasks {
		labels = appendLabels(labels, slices.Concat(task.Needs...), task.Line)
	}
	if err := checkLabels(s.view.Catalog, labels, file); err != nil {
		return err
	}
	var scored, ready, bytes, quiet int
	for _, task := range tasks {
		view := s.play(task.Message, firstResponse(task))
		if len(task.Needs) == 0 {
			if len(view.Active()) == 0 {
				quiet++
			}
			continue
		}
		scored++
		for _, tool := range view.Active() {
			bytes += tool.Size()
		}
		if lacking := unmet(view, task.Needs); len(lacking) > 0 {
			out.linef("%s:%d: lacks %s", file, task.Line, strings.Join(lacking, ", "))
		} else {
			ready++
		}
	}
	out.printf("tools    %d\ntasks    %d\n", len(s.view.Catalog.Tools), scored)
	if scored > 0 {
		out.printf("ready    %.1f\nKB       %.1f\n", 100*float64(ready)/float64(scored), float64(bytes)/1000/float64(scored))
	}
	printNoTool(out, len(tasks)-scored, quiet)
	return nil
}

// firstResponse stands in for the model where a task that needs a tool has no calls: it searches for the message.
func firstResponse(task toolfile.Task) []toolfile.Call {
	if task.Calls != nil || len(task.Needs) == 0 {
		return task.Calls
	}
	return []toolfile.Call{{Name: names.ToolSearch, Arguments: json.RawMessage(text.JSON(map[string][]string{"queries": {task.Message}}))}}
}

// unmet describes the needs for which no tool is callable.
func unmet(view *visibility.View, needs [][]string) []string {
	var lacking []string
	for _, anyOf := range needs {
		if !slices.ContainsFunc(anyOf, func(name string) bool { return view.Catalog.Get(name) != nil && !view.Hidden(name) }) {
			lacking = append(lacking, strings.Join(anyOf, " or "))
		}
	}
	return lacking
}
