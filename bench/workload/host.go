package workload

import (
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/test/harness"
)

// Fixtures turns definitions into tools that a host can register.
func Fixtures(tools []catalog.Definition) []harness.Tool {
	fixtures := make([]harness.Tool, len(tools))
	for i, tool := range tools {
		fixtures[i] = harness.Tool{Name: tool.Name, Description: tool.Description, Parameters: tool.Parameters}
	}
	return fixtures
}

// Scoped runs body and cleans up after it at once, so that one measurement's hosts and recorded
// requests are gone before the next begins.
func Scoped(t harness.T, body func(harness.T)) {
	inner := &scope{T: t}
	defer func() {
		for _, cleanup := range inner.cleanups {
			defer cleanup()
		}
	}()
	body(inner)
}

type scope struct {
	harness.T
	cleanups []func()
}

func (s *scope) Cleanup(f func()) { s.cleanups = append(s.cleanups, f) }

// Check ends the benchmark on an error.
func Check(t harness.T, err error) {
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// OwnTools returns DSH's own tools, as a host without the plugin declares them.
func OwnTools(t harness.T) []catalog.Definition {
	var tools []catalog.Definition
	Scoped(t, func(t harness.T) {
		// DSH has tools for MCP resources only while a server is connected.
		host := harness.Start(t, harness.Options{NoPlugin: true, Servers: []string{harness.Memory}})
		for _, tool := range host.NewAgent().Run("Hello.").Last().Tools {
			if names.Server(tool.Name) == "" {
				tools = append(tools, catalog.Definition{Name: tool.Name, Description: tool.Description, Parameters: tool.Schema})
			}
		}
	})
	return tools
}
