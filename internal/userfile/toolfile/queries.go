package toolfile

import "github.com/tidwall/gjson"

// Query is a search, labelled with the names of the tools that answer it.
type Query struct {
	Text string
	// Relevant is empty when the query asks for something that no tool does.
	Relevant []string
	// Line is where the query starts in its file.
	Line int
}

// ReadQueries reads {"query", "relevant"} objects, one a line or in a JSON
// list. The path "-" is stdin.
func ReadQueries(path string) ([]Query, error) {
	return readRecords(path, `no queries; write one {"query": "...", "relevant": ["tool_name"]} a line`, readQuery)
}

func readQuery(r *reader, record gjson.Result, line int) Query {
	query, hasText, hasLabels := Query{Line: line}, false, false
	for key, value := range r.members(record, "a query") {
		switch key {
		case "query":
			query.Text, hasText = value.Str, r.expect(value.Type == gjson.String, value, `"query"`, "a string")
		case "relevant":
			query.Relevant, hasLabels = r.toolNames(value, `"relevant"`), true
		}
	}
	switch {
	case !hasText:
		r.failf(record, `"query" is missing: found %s`, found(record))
	case !hasLabels:
		r.failf(record, `"relevant" is missing: found %s; list the tools that answer the query, or write [] if none does`, found(record))
	}
	return query
}
