package main

import (
	"slices"
	"strings"

	"dsh-tool-search/internal/names"
	"dsh-tool-search/test/harness"
)

// A sight is what a request shows the model.
type sight struct {
	*harness.Request
	// lines are those of the messages and the results.
	lines []string
	// defined are the tools that are declared, or whose definition is on a line while tool_call is there to run them.
	defined map[string]bool
}

func see(request *harness.Request) sight {
	s := sight{request, strings.Split(request.Text(), "\n"), map[string]bool{}}
	for _, result := range request.Results() {
		s.lines = append(s.lines, strings.Split(result.Text, "\n")...)
	}
	for _, name := range request.ToolNames() {
		s.defined[name] = true
	}
	for _, line := range s.lines {
		if name, rest, _ := strings.Cut(line, " "); s.defined[names.ToolCall] && strings.Contains(rest, `{"`) {
			s.defined[name] = true
		}
	}
	return s
}

func (s sight) callable(name string) bool { return s.defined[name] }

// mentions reports whether a tool's full name is shown, or its short name on its server's line of an overview.
func (s sight) mentions(name string) bool {
	server, short := names.Split(name)
	return slices.ContainsFunc(s.lines, func(line string) bool {
		words := strings.FieldsFunc(line, func(r rune) bool { return !names.InName(r) })
		return slices.Contains(words, name) || (len(words) > 0 && strings.EqualFold(words[0], server) && slices.Contains(words[1:], short))
	})
}
