package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/test/harness"
)

// commandLine times `search --json`.
func (b *bench) commandLine(s *samples) {
	homes := map[string]*harness.Home{}
	for _, version := range b.versions {
		homes[version] = b.install(version)
	}
	file, queries := filepath.Join(homes[current].Workspace, "tools.json"), b.queries(0, 200)
	b.eachSize(func(size string, tools []catalog.Definition, rounds int) {
		b.check(os.WriteFile(file, b.encode(tools), 0o600))
		inTurns(rounds, b.versions, func(version string, _ int) {
			var c *child
			binary := homes[version].SidecarPath()
			s.time(size+": start, read, index and answer once", version, func() {
				c = b.spawn(binary, "search", "--json", "--catalog", file)
				c.search(queries[:1])
			})
			s.add(size+": each further query", version, timed(func() { c.search(queries[1:]) })/float64(len(queries)-1))
			b.check(c.end())
		})
	})
}

func (c *child) search(queries []string) {
	c.ask([]byte(strings.Join(queries, "\n") + "\n"))
	for _, query := range queries {
		if answer := c.answer(); !gjson.Get(answer, "tools").Exists() || gjson.Get(answer, "error").Exists() {
			c.t.Fatalf("%q was answered with %q (%v)\n%s", query, answer, c.end(), &c.stderr)
		}
	}
}
