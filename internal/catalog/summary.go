package catalog

import (
	"strings"

	"dsh-tool-search/internal/text"
)

const (
	summaryBytes = 80
	// A shorter "sentence" is an abbreviation or a heading, and says too little.
	shortestSentence = 20
)

// summarise returns a description's first sentence. It is one line, so that a
// tool's text cannot pass for further lines of a result.
func summarise(description string) string {
	line := text.OneLine(text.Clip(strings.TrimSpace(description), 4*summaryBytes))
	for _, stop := range []string{". ", "。", "! ", "? "} {
		if len(line) <= shortestSentence {
			break
		}
		if at := strings.Index(line[shortestSentence:], stop); at >= 0 {
			line = strings.TrimSpace(line[:shortestSentence+at+len(stop)])
		}
	}
	return text.Clip(line, summaryBytes)
}
