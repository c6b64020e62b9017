package quality_test

import (
	"testing"

	"dsh-tool-search/bench/labelled"
	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/choice"
	"dsh-tool-search/internal/quality"
)

// Each floor leaves room for one or two more misses than there are.
func TestSearchStaysAboveItsFloor(t *testing.T) {
	set, err := labelled.Read("../../testdata/search")
	if err != nil {
		t.Fatal(err)
	}
	session := set.Session(nil)
	var ranking quality.Tally
	for _, query := range set.Queries {
		var ranked []string
		for _, hit := range session.Tools.Search(query.Text, bm25.Options{Limit: quality.Depth}).Hits {
			ranked = append(ranked, session.Tools.Names[hit.Index])
		}
		if len(query.Relevant) > 0 {
			ranking.Add(ranked, query.Relevant)
		}
	}
	loading := set.Play(session)
	for _, figure := range []struct {
		name             string
		got, least, most float64
	}{
		{"hit@1", ranking.Hit1(), 81, 100},
		{"hit@5", ranking.Hit5(), 96, 100},
		{"searches that load a right tool", loading.Searches.Ready(), 87, 100},
		{"searches for something absent that load nothing", loading.Quiet(), 80, 100},
		{"tasks ready", loading.Tasks.Ready(), 70, 100},
		{"KB for a task", loading.Tasks.KB(), 0, 1},
	} {
		if figure.got < figure.least || figure.got > figure.most {
			t.Errorf("%s: %.1f, want %v to %v", figure.name, figure.got, figure.least, figure.most)
		}
	}
}

func TestATaskIsReadyOnlyWithEveryNeedMet(t *testing.T) {
	session := (&labelled.Set{Tools: []catalog.Definition{{Name: "mcp__s__tide"}, {Name: "mcp__s__wind"}, {Name: "bash"}}}).Session(nil)
	session.Choose = func(tools *catalog.Catalog, _ choice.Request) choice.Result {
		return choice.Result{Picks: []choice.Pick{{Tool: tools.Get("mcp__s__tide"), Wanted: true}, {Tool: tools.Get("mcp__s__wind")}}}
	}
	task := quality.Search("tide", []string{"other", "mcp__s__tide"})
	var readiness quality.Readiness
	task.Needs = append(task.Needs, []string{"bash"})
	readiness.Add(session, task)
	task.Needs = append(task.Needs, []string{"mcp__s__wind"})
	readiness.Add(session, task)
	if readiness.Ready() != 50 || readiness.KB() != 0.012 {
		t.Errorf("%v%% ready with %v KB", readiness.Ready(), readiness.KB())
	}
	load := quality.Call{Name: "tool_load"}
	load.Arguments.Names = []string{"wind"}
	if task.Calls = append(task.Calls, load); !readiness.Add(session, task) {
		t.Error("a load by short name did not count")
	}
}
