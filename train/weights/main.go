// Command weights fits the two models of package choice, and writes internal/choice/weights.json. It
// also measures each set with weights that were fitted without it. Run it from the repository's root.
package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"hash/crc32"
	"math"
	"os"
	"slices"

	"dsh-tool-search/bench/labelled"
	"dsh-tool-search/bench/report"
	"dsh-tool-search/bench/workload"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/choice"
	"dsh-tool-search/internal/quality"
	"dsh-tool-search/test/harness"
)

func main() {
	folder := flag.String("sets", "", "`folder` of sets, each a folder with tools.json and queries.jsonl")
	out := flag.String("out", "internal/choice/weights.json", "the `file` to write")
	page := flag.String("page", "train/README.md", "the `file` whose figures are rewritten; empty only prints them")
	flag.Parse()
	harness.Main(func(t harness.T) {
		sets, err := labelled.ReadAll(*folder)
		workload.Check(t, err)
		own := workload.OwnTools(t)
		workload.Check(t, write(*out, fit(sets, own)))
		heldOut := labelled.LoadingTable(sets, func(set *labelled.Set) quality.Session {
			// Sets that share a catalog are held out together.
			others := slices.DeleteFunc(slices.Clone(sets), func(other *labelled.Set) bool { return other.Tools[0].Name == set.Tools[0].Name })
			session := set.Session(own)
			session.Choose = fit(others, own).Choose
			return session
		})
		workload.Check(t, report.Publish(*page, "held-out", heldOut))
		workload.Check(t, report.Publish(*page, "halves", byHalves(sets, own)))
	})
}

// byHalves answers each query and task with weights that were fitted on the other half of every set.
func byHalves(sets []*labelled.Set, own []catalog.Definition) string {
	halfOf := func(text string) int { return int(crc32.ChecksumIEEE([]byte(text)) % 2) }
	var without [2]choice.Model
	for half := range without {
		var rest []*labelled.Set
		for _, set := range sets {
			kept := *set
			kept.Queries = slices.DeleteFunc(slices.Clone(set.Queries), func(q labelled.Query) bool { return halfOf(q.Text) == half })
			kept.Tasks = slices.DeleteFunc(slices.Clone(set.Tasks), func(task quality.Task) bool { return halfOf(task.Message) == half })
			rest = append(rest, &kept)
		}
		without[half] = fit(rest, own)
	}
	return labelled.LoadingTable(sets, func(set *labelled.Set) quality.Session {
		session := set.Session(own)
		session.Choose = func(tools *catalog.Catalog, request choice.Request) choice.Result {
			return without[halfOf(cmp.Or(request.Message, request.Queries[0]))].Choose(tools, request)
		}
		return session
	})
}

func write(path string, model choice.Model) error {
	byName := func(features []string, weights choice.Weights) map[string]float64 {
		named := map[string]float64{}
		for i, feature := range features {
			named[feature] = math.Round(100*weights[i]) / 100
		}
		return named
	}
	text, err := json.MarshalIndent(map[string]any{
		"answered": byName(choice.AnsweredFeatures, model.Answered), "needed": byName(choice.NeededFeatures, model.Needed),
	}, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(text, '\n'), 0o600)
}
