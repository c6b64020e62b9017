package catalog

import (
	"testing"

	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/config"
)

func TestAPanicWhileIndexingReachesTheCaller(t *testing.T) {
	sound := NewTool(Definition{Name: "tide", Description: "Tide times."})
	broken := New([]*Tool{sound, NewTool(Definition{Name: "wind"})}, config.Config{})
	broken.Tools[1] = nil
	func() {
		defer func() {
			if recover() == nil {
				t.Error("the search did not fail")
			}
		}()
		broken.Search("tide", bm25.Options{})
	}()
	if hits := New([]*Tool{sound}, config.Config{}).Search("tide", bm25.Options{}).Hits; len(hits) != 1 {
		t.Errorf("the next catalog finds %+v", hits)
	}
}
