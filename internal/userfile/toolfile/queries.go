package toolfile

import (
	"bytes"

	"github.com/tidwall/gjson"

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
	add := func(record gjson.Result) {
		line += bytes.Count(file.Text[counted:record.Index], []byte("\n"))
		counted = record.Index
		queries = append(queries, readQuery(r, record, line))
	}
	for _, value := range r.values {
		if !value.IsArray() {
			add(value)
			continue
		}
		for item := range r.items(value, "the queries") {
			add(item)
		}
	}
	if len(queries) == 0 {
		r.failf(gjson.Result{}, `no queries; write one {"query": "...", "relevant": ["tool_name"]} a line`)
	}
	if r.err != nil {
		return nil, r.err
	}
	return queries, nil
}

func readQuery(r *reader, record gjson.Result, line int) Query {
	query, hasText := Query{Line: line}, false
	for key, value := range r.members(record, "a query") {
		switch {
		case key == "query" && value.Type != gjson.Null:
			query.Text, hasText = r.text(value, `"query"`), true
		case key == "relevant" && value.Type == gjson.String:
			query.Relevant = append(query.Relevant, value.Str)
		case key == "relevant":
			for name := range r.items(value, `"relevant"`) {
				query.Relevant = append(query.Relevant, r.text(name, "a tool's name"))
			}
		}
	}
	switch {
	case !hasText:
		r.failf(record, `"query" is missing`)
	case len(query.Relevant) == 0:
		r.failf(record, `"relevant" must name at least one tool that answers the query`)
	}
	return query
}
