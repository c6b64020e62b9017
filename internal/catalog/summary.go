package catalog

import (
	"strings"
	"unicode"
)

const (
	summaryBytes = 80
	// A shorter "sentence" is an abbreviation or a heading, and says too little.
	shortestSentence = 20
)

// summarise returns a description's first sentence. It is one line, so that a
// tool's text cannot pass for further lines of a result.
func summarise(description string) string {
	line := OneLine(Clip(strings.TrimSpace(description), 4*summaryBytes))
	for _, stop := range []string{". ", "。", "! ", "? "} {
		if len(line) <= shortestSentence {
			break
		}
		if at := strings.Index(line[shortestSentence:], stop); at >= 0 {
			line = strings.TrimSpace(line[:shortestSentence+at+len(stop)])
		}
	}
	return Clip(line, summaryBytes)
}

// OneLine turns each run of spaces, line breaks and control characters into one space.
func OneLine(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// Clip cuts s to at most limit bytes, between characters, and marks the cut.
func Clip(s string, limit int) string {
	const mark = "…"
	if len(s) <= limit {
		return s
	}
	if limit < len(mark) {
		return ""
	}
	return strings.ToValidUTF8(s[:limit-len(mark)], "") + mark
}
