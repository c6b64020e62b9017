package mention

import (
	"strings"

	"dsh-tool-search/internal/names"
)

// word is a run of characters that could be a name, such as get_issue or github.get_issue.
type word struct {
	text string
	// before is the byte in front of it.
	before        byte
	opensSentence bool
}

func split(text string) []word {
	const usualWordBytes = 5
	words := make([]word, 0, len(text)/usualWordBytes)
	opens := true
	for at := 0; at < len(text); at++ {
		if !names.InName(rune(text[at])) || text[at] == '-' {
			opens = opens || strings.IndexByte(".!?:\n", text[at]) >= 0
			continue
		}
		w := word{opensSentence: opens}
		if at > 0 {
			w.before = text[at-1]
		}
		start := at
		// A dot or a slash belongs to the word only between two of its characters, so a path or a file's name is no tool's.
		for at < len(text) && (names.InName(rune(text[at])) || (joins(text[at]) && at+1 < len(text) && names.InName(rune(text[at+1])))) {
			at++
		}
		w.text, opens = text[start:at], false
		words = append(words, w)
		at--
	}
	return words
}

func joins(c byte) bool { return c == '.' || c == '/' }
