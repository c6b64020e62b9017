package choice

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"dsh-tool-search/internal/bm25"
)

const (
	// mostQueries and mostParts bound the searches of one request. Names are not counted.
	mostQueries = 32
	mostParts   = 16
	// A query with a longer part is prose, whose commas separate no tools.
	longestPart = 7
)

// query is one query without its operators.
type query struct {
	text string
	// required are the words that a tool's full name must hold, from +word.
	required []string
	// selects is set by select:, which asks for the named tools and no others.
	selects bool
}

func parseQueries(typed []string) []query {
	var queries []query
	for i, text := range typed {
		if i == mostQueries {
			// The rest are searched as one, so that no name among them is lost.
			return append(queries, parseQuery(strings.Join(typed[i:], ", ")))
		}
		queries = append(queries, parseQuery(text))
	}
	return queries
}

func parseQuery(text string) query {
	const selectPrefix = "select:"
	q := query{text: strings.TrimSpace(text)}
	if len(q.text) >= len(selectPrefix) && strings.EqualFold(q.text[:len(selectPrefix)], selectPrefix) {
		q.text, q.selects = strings.TrimSpace(q.text[len(selectPrefix):]), true
	}
	for field := range strings.FieldsSeq(q.text) {
		word, marked := strings.CutPrefix(strings.TrimRight(field, ",;"), "+")
		if first, _ := utf8.DecodeRuneInString(word); marked && unicode.IsLetter(first) {
			q.required = append(q.required, strings.ToLower(word))
		}
	}
	return q
}

var partEnds = strings.NewReplacer(
	",", "\n", ";", "\n", "|", "\n", " + ", "\n", " & ", "\n", " / ", "\n", "，", "\n", "、", "\n", "；", "\n",
	" and ", "\n", " then ", "\n", " AND ", "\n",
)

// isSentence reports whether the query is addressed to someone, as a user's message is.
func (q query) isSentence() bool {
	for word := range strings.FieldsSeq(q.text) {
		if word == "I" || word == "I'm" || word == "me" || word == "you" {
			return true
		}
	}
	return strings.ContainsAny(q.text, "?？。")
}

// parts cuts a query that lists several things into those things, leaving out the names that were
// found. A query for one thing has no parts.
func (q query) parts(found []string) []string {
	if len(found) == 0 && q.isSentence() {
		return nil
	}
	var parts []string
	text := q.text
	// In "jira: search, comment", the heading belongs to every part.
	heading, list, headed := strings.Cut(text, ": ")
	if headed && len(found) == 0 {
		text = list
	}
	for line := range strings.Lines(partEnds.Replace(text)) {
		fields := strings.Fields(line)
		guessed := 0
		for _, field := range fields {
			if strings.Contains(field, "_") {
				guessed++
			}
		}
		fields = slices.DeleteFunc(fields, func(field string) bool { return slices.Contains(found, strings.Trim(field, "`'\".()[]")) })
		switch {
		case guessed > 1 && guessed >= len(fields):
			parts = append(parts, fields...)
		case len(fields) > longestPart || utf8.RuneCountInString(line) > 2*longestPart && len(line) > 2*utf8.RuneCountInString(line):
			if len(found) == 0 {
				return nil
			}
		case len(fields) > 0:
			parts = append(parts, strings.Join(fields, " "))
		}
	}
	if len(parts) < 2 && len(found) == 0 {
		return nil
	}
	parts = shareObjects(parts[:min(len(parts), mostParts)])
	if text != q.text {
		for i := range parts {
			parts[i] += " " + heading
		}
	}
	return parts
}

// shareObjects reads "search and read papers" as "search papers" and "read papers".
func shareObjects(parts []string) []string {
	object := ""
	for i, part := range slices.Backward(parts) {
		first, rest, _ := strings.Cut(part, " ")
		switch effect := bm25.EffectOf(strings.ToLower(first)); {
		case effect == bm25.Unstated:
			object = ""
		case rest != "":
			object = " " + rest
		case effect != bm25.Acts:
			parts[i] += object
		}
	}
	return parts
}
