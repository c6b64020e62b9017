package workload

import (
	"dsh-tool-search/internal/catalog"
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
