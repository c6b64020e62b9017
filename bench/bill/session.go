package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"dsh-tool-search/bench/workload"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/test/harness"
)

// With its path and line numbers, the read tool makes 4 KB of this.
const readBytes = 3800

// A session is a row of steps that each read 4 KB: from a file, or from a tool that the task needs.
type session struct {
	name, title string
	steps       int
	// A new tool is needed at step first, and then at this interval.
	first, every int
	// compactEvery ends the turn with /compact after so many steps. The next step calls the last needed tool again.
	compactEvery int
	// extraTools cuts the catalog down.
	extraTools int
}

var (
	standard = session{name: "standard", title: "60 steps, 5 loads", steps: 60, every: 12}
	fewTools = session{name: "ten-tools", title: "60 steps, 5 loads, only 10 extra tools", steps: 60, every: 12, extraTools: 10}
	sessions = []session{
		standard,
		{name: "short", title: "3 steps, 1 load", steps: 3, first: 1, every: 3},
		{name: "twenty-loads", title: "60 steps, 20 loads", steps: 60, every: 3},
		{name: "compactions", title: "60 steps, 5 loads, 2 compactions", steps: 60, every: 12, compactEvery: 20},
		fewTools,
	}
)

func sessionNames() []string {
	var names []string
	for _, s := range sessions {
		names = append(names, s.name)
	}
	return names
}

// A task is one draw of needed tools, with the catalog that holds them.
type task struct {
	needs []workload.Need
	tools []catalog.Definition
}

func (k task) needed(name string) bool {
	return slices.ContainsFunc(k.needs, func(need workload.Need) bool { return need.Tool.Name == name })
}

// draw spaces each task's needs evenly over the set's queries, and starts each task at another one.
func (s session) draw(t harness.T, set *workload.Set, draws int) []task {
	needs, count := set.Needs(), (s.steps-s.first+s.every-1)/s.every
	if len(needs) < count {
		t.Fatalf("the set's queries find %d different tools, and the session %q needs %d", len(needs), s.name, count)
	}
	tasks := make([]task, draws)
	for d := range tasks {
		k := task{tools: set.Tools}
		for i := range count {
			k.needs = append(k.needs, needs[(i*draws+d)*len(needs)/(count*draws)])
		}
		if s.extraTools > 0 {
			k = k.within(s.extraTools)
		}
		tasks[d] = k
	}
	return tasks
}

// within keeps the needed tools, and others from all over the catalog up to size.
func (k task) within(size int) task {
	others := slices.DeleteFunc(slices.Clone(k.tools), func(tool catalog.Definition) bool { return k.needed(tool.Name) })
	small := task{needs: slices.Clone(k.needs), tools: k.neededTools()}
	for i := range size - len(k.needs) {
		small.tools = append(small.tools, others[i*len(others)/(size-len(k.needs))])
	}
	ranker := workload.NewRanker(small.tools)
	for i, need := range small.needs {
		small.needs[i].Matches = ranker.Matches(need.Query)
	}
	return small
}

func (k task) neededTools() []catalog.Definition {
	var tools []catalog.Definition
	for _, need := range k.needs {
		tools = append(tools, need.Tool)
	}
	return tools
}

// turns gives each step's need, or nil for a step that reads a file.
func (s session) turns(k task) [][]*workload.Need {
	steps := make([]*workload.Need, s.steps)
	var last *workload.Need
	for i := s.first; i < s.steps; i++ {
		if (i-s.first)%s.every == 0 {
			last = &k.needs[(i-s.first)/s.every]
			steps[i] = last
		} else if s.compactEvery > 0 && i%s.compactEvery == 0 {
			steps[i] = last
		}
	}
	if s.compactEvery == 0 {
		return [][]*workload.Need{steps}
	}
	return slices.Collect(slices.Chunk(steps, s.compactEvery))
}

func fileName(step int) string { return fmt.Sprintf("notes-%02d.txt", step) }

func reading() string {
	line := strings.Repeat("some words of a file ", 10)[:199] + "\n"
	return strings.Repeat(line, readBytes/len(line))
}

func (s session) writeFiles(t harness.T, workspace string) {
	for step := range s.steps {
		workload.Check(t, os.WriteFile(filepath.Join(workspace, fileName(step)), []byte(reading()), 0o600))
	}
}
