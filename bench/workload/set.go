// Package workload gives the benchmarks their tools and queries, and the means to put them on a host.
package workload

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"dsh-tool-search/bench/labelled"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/userfile/toolfile"
)

const (
	generatedTools = 527
	generatedPool  = 3000
	toolsPerServer = 20
	queriesPerSet  = 100
)

// A Set is a catalog with queries and tasks for it.
type Set struct {
	*labelled.Set
	// Origin says in a few words where the tools come from.
	Origin string
	// Tasks include the messages that need no tool.
	Tasks []toolfile.Task
}

// TaskSets returns the folder's sets that have tasks, or a generated one if folder is empty.
func TaskSets(folder string) ([]*Set, error) {
	if folder == "" {
		return []*Set{generate(generatedTools)}, nil
	}
	all, err := labelled.ReadAll(folder)
	if err != nil {
		return nil, err
	}
	var sets []*Set
	for _, set := range all {
		if len(set.Tasks) == 0 {
			continue
		}
		tasks, err := toolfile.ReadTasks(filepath.Join(folder, set.Name, "tasks.jsonl"))
		if err != nil {
			return nil, err
		}
		sets = append(sets, &Set{set, fmt.Sprintf("the %d real tools of %s", len(set.Tools), set.Name), tasks})
	}
	if len(sets) == 0 {
		return nil, fmt.Errorf("no set in %s has a tasks.jsonl with a task that needs a tool", folder)
	}
	return sets, nil
}

// Pool returns the tools of all the folder's sets in a fixed random order, each under an MCP server.
func Pool(folder string) (*Set, error) {
	if folder == "" {
		return generate(generatedPool), nil
	}
	sets, err := labelled.ReadAll(folder)
	if err != nil {
		return nil, err
	}
	pool, seen := &labelled.Set{}, map[string]bool{}
	for _, set := range sets {
		for i, tool := range set.Tools {
			if names.Server(tool.Name) == "" {
				tool.Name = names.ServerPrefix(fmt.Sprint(set.Name, "-", i/toolsPerServer)) + tool.Name
			}
			if !seen[tool.Name] {
				seen[tool.Name] = true
				pool.Tools = append(pool.Tools, tool)
			}
		}
		pool.Queries = append(pool.Queries, set.Queries[:min(len(set.Queries), queriesPerSet)]...)
	}
	random := seeded()
	pool.Tools, pool.Queries = Shuffled(random, pool.Tools), Shuffled(random, pool.Queries)
	return &Set{Set: pool, Origin: fmt.Sprintf("%d real tools of %d public sets", len(pool.Tools), len(sets))}, nil
}

// Catalog holds some tools as the plugin does by default.
func Catalog(tools []catalog.Definition) *catalog.Catalog {
	return (&labelled.Set{Tools: tools}).Session(nil).Tools
}

// Take returns count tools. Past the end of the set they repeat under other servers' names.
func (s *Set) Take(count int) []catalog.Definition {
	tools := make([]catalog.Definition, count)
	for i := range tools {
		tools[i] = s.Tools[i%len(s.Tools)]
		if round := i / len(s.Tools); round > 0 {
			tools[i].Name = strings.Replace(tools[i].Name, "mcp__", fmt.Sprintf("mcp__r%d-", round), 1)
		}
	}
	return tools
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// Shuffled returns a copy of a list in a random order.
func Shuffled[E any](random *rand.Rand, list []E) []E {
	list = slices.Clone(list)
	random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list
}
