package bm25

import (
	"regexp"
	"strings"
)

// instructionStrength puts a word of the instructions between one of a summary and one of the rest
// of a description.
const instructionStrength = 100

// Instructions are the words of an MCP server's instructions, which find all of that server's tools.
// They belong to an agent's prompt and not to its catalog, so each search brings its own.
type Instructions struct {
	server string
	terms  map[term]bool
}

// prohibition matches a sentence that says what a server is not for.
var prohibition = regexp.MustCompile(`(?i)\b(do not|don't|never) use\b[^.\n]*`)

// ReadInstructions analyses a server's instructions, as far as a description would be read.
func ReadInstructions(server, text string) *Instructions {
	text = prohibition.ReplaceAllString(clip(text, fields[details].maxBytes), "")
	in := &Instructions{server: server, terms: map[term]bool{}}
	for _, m := range Analyse(Doc{Description: strings.TrimSpace(text)}).mentions {
		in.terms[m.term()] = true
	}
	return in
}

// instructed returns a posting for each tool whose server's instructions have the term.
func (q *query) instructed(t term) []posting {
	var postings []posting
	for _, in := range q.instructions {
		if in.terms[t] {
			for _, tool := range q.index.servers[in.server] {
				postings = append(postings, newPosting(int(tool), true, instructionStrength))
			}
		}
	}
	return postings
}
