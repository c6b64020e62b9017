// Package glossary lets Chinese text meet English tool descriptions: it folds
// Traditional characters, cuts Han text into words and gives their English.
//
// A language model wrote the terms and the character table from its own
// knowledge; no dictionary was copied. The glosses are search words, not full
// translations: they favour the sense that a word has in a request for a tool.
//
// Each line of terms/*.txt is a term as Simplify leaves it, a space, and one to
// three lower-case glosses, best first, with commas between them. fillers.txt
// lists the words that carry no meaning for a search.
package glossary

import (
	"embed"
	"io/fs"
	"strings"
	"sync"
)

// Term is one piece of segmented text.
type Term struct {
	Text string
	// English holds one to three glosses, best first; a gloss may have several
	// words. It is nil for fillers and unknown characters. Callers share the
	// slice and must not change it.
	English []string
}

//go:embed terms/*.txt
var termFiles embed.FS

//go:embed fillers.txt
var fillerList string

var fillers = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(fillerList) {
		set[word] = true
	}
	return set
})

// Filler reports whether text, in Simplified characters, is a function word or
// a request phrase that carries no meaning for a search.
func Filler(text string) bool {
	return fillers()[text]
}

func readTerms() []Term {
	var terms []Term
	// The files are compiled in, so neither listing nor reading them can fail.
	names, _ := fs.Glob(termFiles, "terms/*.txt")
	for _, name := range names {
		data, _ := termFiles.ReadFile(name)
		for line := range strings.Lines(string(data)) {
			text, glosses, _ := strings.Cut(strings.TrimSpace(line), " ")
			terms = append(terms, Term{text, strings.Split(glosses, ",")})
		}
	}
	return terms
}
