package toolfile

import (
	"bytes"

	"dsh-tool-search/internal/userfile/textfile"
)

// Query is a search, labelled with the names of the tools that answer it.
type Query struct {
	Text     string
	Relevant []string
	// Line is where the query starts in its file.
	Line int
}

// ReadQueries reads {"query", "relevant"} objects, one a line or in a JSON
// list. The path "-" is stdin.
func ReadQueries(path string) ([]Query, error) {
	file, err := textfile.Read(path, maxMegabytes)
	if err != nil {
		return nil, err
	}
	return parseQueries(file)
}

func parseQueries(file textfile.File) ([]Query, error) {
	r := newReader(file)
	var queries []Query
	line, counted := 1, 0
	add := func() {
		at := r.offset()
		line += bytes.Count(file.Text[counted:at], []byte("\n"))
		counted = at
		queries = append(queries, readQuery(r, line))
	}
	for r.err == nil && !r.atEnd() {
		if r.next() == '[' {
			r.list("the queries", add)
		} else {
			add()
		}
	}
	if len(queries) == 0 {
		r.failf(0, `no queries; write one {"query": "...", "relevant": ["tool_name"]} a line`)
	}
	if r.err != nil {
		return nil, r.err
	}
	return queries, nil
}

func readQuery(r *reader, line int) Query {
	at := r.offset()
	query, hasText := Query{Line: line}, false
	addName := func() { query.Relevant = append(query.Relevant, r.text("a tool's name")) }
	r.object("a query", func(key string) {
		switch {
		case key == "query" && r.next() != 'n':
			query.Text, hasText = r.text(`"query"`), true
		case key == "relevant" && r.next() == '"':
			addName()
		case key == "relevant":
			r.list(`"relevant"`, addName)
		default:
			r.value()
		}
	})
	switch {
	case !hasText:
		r.failf(at, `"query" is missing`)
	case len(query.Relevant) == 0:
		r.failf(at, `"relevant" must name at least one tool that answers the query`)
	}
	return query
}
