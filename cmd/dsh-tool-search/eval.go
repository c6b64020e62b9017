package main

import (
	"fmt"

	"github.com/spf13/pflag"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/userfile/textfile"
)

// mostWarnings keeps a mismatched pair of files from filling the screen.
const mostWarnings = 5

var evalCommand = command{
	name:      "eval",
	arguments: "--catalog FILE [--settings FILE] (--queries FILE | --tasks FILE)",
	summary:   "measure the search on labelled queries or whole tasks",
	details: `For queries, prints hit@1, hit@5 and nDCG@5 in percent. A query with "relevant": []
is counted apart, and is right when it loads nothing. For tasks, prints how many have
every tool that they need after the model's first response, and lists the others.`,
	setUp: func(flags *pflag.FlagSet) action {
		files := sessionFlags(flags)
		queriesPath := flags.String("queries", "", "a `FILE` with one {\"query\": \"...\", \"relevant\": [\"tool_name\"]} a line")
		tasksPath := flags.String("tasks", "", "a `FILE` with one {\"message\": \"...\", \"needs\": [[\"tool_name\"]]} a line")
		return func(out output, arguments []string) error {
			if err := noArguments(arguments); err != nil {
				return err
			}
			path, measure := *queriesPath, evalQueries
			if *tasksPath != "" {
				path, measure = *tasksPath, evalTasks
			}
			switch {
			case (*queriesPath == "") == (*tasksPath == ""):
				return usagef("give either --queries FILE or --tasks FILE")
			case path == textfile.Stdin && files.readStdin():
				return usagef("stdin can hold only one file")
			}
			session, err := files.open()
			if err != nil {
				return err
			}
			return measure(out, session, path)
		}
	},
}

// label is a tool's name on a line of a file.
type label struct {
	name string
	line int
}

func appendLabels(labels []label, names []string, line int) []label {
	for _, name := range names {
		labels = append(labels, label{name, line})
	}
	return labels
}

// checkLabels points out labels that no search could find, since they would lower the figures in silence.
func checkLabels(tools *catalog.Catalog, labels []label, file string) error {
	unknown := 0
	for _, l := range labels {
		if tools.Get(l.name) != nil {
			continue
		}
		if unknown++; unknown <= mostWarnings {
			warnf("%s:%d: %.100q is not in the catalog%s", file, l.line, l.name, didYouMean(l.name, tools.Names))
		}
	}
	if unknown > 0 && unknown == len(labels) {
		return fmt.Errorf("%s: none of the tools that it names is in the catalog", file)
	}
	if unknown > 0 {
		warnf("%s: labels that name no tool count as misses: %d of %d", file, unknown, len(labels))
	}
	return nil
}

// printNoTool reports on the cases that need no tool, if there are any. Of those, some were quiet and loaded nothing.
func printNoTool(out output, cases, quiet int) {
	if cases > 0 {
		out.printf("no-tool  %d\nno-load  %.1f\n", cases, 100*float64(quiet)/float64(cases))
	}
}
