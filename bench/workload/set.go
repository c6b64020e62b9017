// Package workload gives the benchmarks their tools and queries, and the means to put them on a host.
package workload

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/userfile/toolfile"
)

const (
	realSession    = "livemcp-search"
	sessionTools   = 527
	generatedPool  = 3000
	toolsPerServer = 20
	queriesPerSet  = 100
)

// A Set is a catalog with queries for it.
type Set struct {
	// Origin says in a few words where the tools come from.
	Origin  string
	Tools   []catalog.Definition
	Queries []toolfile.Query
}

// Session returns the 527 tools of one well-equipped agent: real ones from a folder of sets, or
// generated ones if folder is empty.
func Session(folder string) (*Set, error) {
	if folder == "" {
		return generate(sessionTools), nil
	}
	return read(filepath.Join(folder, realSession))
}

// Pool returns the tools of all the folder's sets in a fixed random order, each under an MCP server.
func Pool(folder string) (*Set, error) {
	if folder == "" {
		return generate(generatedPool), nil
	}
	files, err := filepath.Glob(filepath.Join(folder, "*", "tools.json"))
	if err != nil || len(files) == 0 {
		return nil, fmt.Errorf("%s holds no set: each is a folder with tools.json and queries.jsonl", folder)
	}
	pool, seen := &Set{}, map[string]bool{}
	for _, file := range files {
		set, err := read(filepath.Dir(file))
		if err != nil {
			return nil, err
		}
		for i, tool := range set.Tools {
			if names.Server(tool.Name) == "" {
				tool.Name = names.ServerPrefix(fmt.Sprint(filepath.Base(filepath.Dir(file)), "-", i/toolsPerServer)) + tool.Name
			}
			if !seen[tool.Name] {
				seen[tool.Name] = true
				pool.Tools = append(pool.Tools, tool)
			}
		}
		pool.Queries = append(pool.Queries, set.Queries[:min(len(set.Queries), queriesPerSet)]...)
	}
	random := seeded()
	shuffle(random, pool.Tools)
	shuffle(random, pool.Queries)
	pool.Origin = fmt.Sprintf("%d real tools from %d public sets", len(pool.Tools), len(files))
	return pool, nil
}

func read(folder string) (*Set, error) {
	tools, err := toolfile.ReadCatalog(filepath.Join(folder, "tools.json"))
	if err != nil {
		return nil, err
	}
	queries, err := toolfile.ReadQueries(filepath.Join(folder, "queries.jsonl"))
	return &Set{fmt.Sprintf("the %d real tools of %s", len(tools), filepath.Base(folder)), tools, queries}, err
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

func shuffle[E any](random *rand.Rand, list []E) {
	random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
}
