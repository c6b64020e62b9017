// Command search measures the ranker beside plain BM25 and MiniSearch, and rewrites the figures in
// docs/search.md. Run it from the repository's root.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	"dsh-tool-search/bench/report"
)

func main() {
	sets := flag.String("sets", "", "`folder` of sets, each a folder with tools.json and queries.jsonl")
	translated := flag.String("translated", "", "`folder` of sets whose queries are Chinese translations")
	page := flag.String("page", "docs/search.md", "the `file` whose figures are rewritten; empty only prints them")
	flag.Parse()
	if err := run(*sets, *translated, *page); err != nil {
		fmt.Fprintln(os.Stderr, "bench-search:", err)
		os.Exit(1)
	}
}

func run(setsFolder, translatedFolder, page string) error {
	if setsFolder == "" {
		return errors.New("name a folder of sets: make bench-search SETS=folder")
	}
	for _, figure := range []struct {
		name, folder string
		measure      func([]*set) (string, error)
	}{
		{"quality", setsFolder, qualityTable},
		{"translated", translatedFolder, qualityTable},
		{"speed", setsFolder, speedTable},
	} {
		if figure.folder == "" {
			continue
		}
		sets, err := readSets(figure.folder)
		if err != nil {
			return err
		}
		table, err := figure.measure(sets)
		if err != nil {
			return err
		}
		if err := report.Publish(page, figure.name, table); err != nil {
			return err
		}
	}
	return nil
}
