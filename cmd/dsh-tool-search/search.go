package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/mattn/go-isatty"
	"github.com/spf13/pflag"

	"dsh-tool-search/internal/choice"
	"dsh-tool-search/internal/userfile/textfile"
)

var searchCommand = command{
	name:      "search",
	arguments: "--catalog FILE [--limit N] [--json] [--explain] [QUERY...]",
	summary:   "rank a catalog's tools for a query, as tool_search does",
	details: `Lists the tools that tool_search would load or name. The words of QUERY make one
query. With none, each line of stdin is a query and gets one line back at once.`,
	setUp: func(flags *pflag.FlagSet) action {
		var s search
		s.paths = catalogFlag(flags)
		flags.IntVar(&s.options.Limit, "limit", 5, "list at most `N` tools")
		flags.BoolVar(&s.json, "json", false, "print one line of JSON for each query")
		flags.BoolVar(&s.options.Explain, "explain", false, "show what each word added to each score")
		return s.run
	},
}

type search struct {
	paths   *[]string
	options choice.Request
	json    bool
}

func (s *search) run(out output, words []string) error {
	streaming := len(words) == 0 || len(words) == 1 && words[0] == textfile.Stdin
	switch {
	case s.options.Limit < 1:
		return usagef("--limit must be 1 or more, not %d", s.options.Limit)
	case streaming && slices.Contains(*s.paths, textfile.Stdin):
		return usagef("stdin cannot hold both the catalog and the queries; give a QUERY")
	}
	tools, err := loadCatalog(*s.paths)
	if err != nil {
		return err
	}
	show := showTable
	if s.json {
		show = showJSON
	} else if streaming && !s.options.Explain {
		show = showLine
	}
	respond := func(query string) error {
		result, err := rank(tools, query, s.options)
		show(out, answer{result, query, err, s.options.Explain})
		return err
	}
	if !streaming {
		return respond(strings.Join(words, " "))
	}
	if isatty.IsTerminal(os.Stdin.Fd()) {
		warnf("type one query a line; Ctrl+C ends")
	}
	tools.Prepare()
	// A refused query has its line like any other, and the stream goes on.
	if err := textfile.EachLine(flushFirst{out, os.Stdin}, maxQueryBytes+1, func(query string) { _ = respond(query) }); err != nil {
		return fmt.Errorf("answering the queries: %w", err)
	}
	return nil
}

// flushFirst sends the answers so far before it waits for more queries. A caller
// that waits for each answer gets it, and a batch still takes few writes.
type flushFirst struct {
	out output
	in  io.Reader
}

func (f flushFirst) Read(p []byte) (int, error) {
	if err := f.out.Flush(); err != nil {
		return 0, err
	}
	return f.in.Read(p)
}
