package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/mattn/go-isatty"
	"github.com/spf13/pflag"

	"dsh-tool-search/internal/userfile/textfile"
)

var searchCommand = command{
	name:      "search",
	arguments: "--catalog FILE [--settings FILE] [--limit N] [--json] [--explain] [QUERY...]",
	summary:   "rank a catalog's tools for a query, as tool_search does",
	details: `Lists the tools that tool_search would load or name. The words of QUERY make one
query. With none, each line of stdin is a query and gets one line back at once.`,
	setUp: func(flags *pflag.FlagSet) action {
		var s search
		s.flags, s.files = flags, sessionFlags(flags)
		flags.IntVar(&s.limit, "limit", 0, "list at most `N` tools, whatever the settings say")
		flags.Lookup("limit").DefValue = ""
		flags.BoolVar(&s.json, "json", false, "print one line of JSON for each query")
		flags.BoolVar(&s.explain, "explain", false, "show what each word added to each score")
		return s.run
	},
}

type search struct {
	flags         *pflag.FlagSet
	files         *sessionFiles
	limit         int
	json, explain bool
}

func (s *search) run(out output, words []string) error {
	streaming := len(words) == 0 || len(words) == 1 && words[0] == textfile.Stdin
	if s.flags.Changed("limit") && s.limit < 1 {
		return usagef("--limit must be 1 or more, not %d", s.limit)
	}
	if streaming && s.files.readStdin() {
		return usagef("stdin cannot hold both a file and the queries; give a QUERY")
	}
	session, err := s.files.open()
	if err != nil {
		return err
	}
	request := session.request
	request.Limit, request.Explain = cmp.Or(s.limit, request.Limit), s.explain
	show := showTable
	if s.json {
		show = showJSON
	} else if streaming && !s.explain {
		show = showLine
	}
	respond := func(query string) error {
		result, err := session.choose(request, query)
		show(out, answer{result, session, query, err, s.explain})
		return err
	}
	if !streaming {
		return respond(strings.Join(words, " "))
	}
	if isatty.IsTerminal(os.Stdin.Fd()) {
		warnf("type one query a line; Ctrl+C ends")
	}
	session.view.Catalog.Prepare()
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
