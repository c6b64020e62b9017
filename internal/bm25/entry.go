// Package bm25 ranks tools for a query: exact names first, then BM25F.
package bm25

import (
	"encoding/json"
	"strings"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// Doc is the searchable text of one tool.
type Doc struct {
	// Name is the host's full name, such as mcp__server__tool. Server is "" for other tools.
	Name, Server, Description string
	Parameters                json.RawMessage
	// Keywords are a user's extra search words.
	Keywords []string
}

// Entry is an analysed Doc. It is immutable, so any number of indexes may share it.
type Entry struct {
	name, bare string
	terms      map[string]float64
}

// Analyse does all the work that depends on one tool alone. It is safe for concurrent use.
func Analyse(doc Doc) *Entry {
	e := &Entry{name: doc.Name, bare: strings.TrimPrefix(doc.Name, "mcp__"+doc.Server+"__"), terms: map[string]float64{}}
	add := func(text string, weight float64) {
		for _, w := range words(text[:min(len(text), 8192)]) {
			e.terms[stem(w)] += weight
		}
	}
	add(doc.Server, 5)
	add(e.bare, 2)
	add(strings.Join(doc.Keywords, " "), 2)
	add(doc.Description, 0.6)
	add(string(doc.Parameters), 0.1)
	return e
}

func words(text string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range text {
		if unicode.Is(unicode.Han, r) || unicode.Is(unicode.Han, previous) || unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func stem(word string) string {
	env := snowballstem.NewEnv(strings.ToLower(word))
	english.Stem(env)
	return env.Current()
}
