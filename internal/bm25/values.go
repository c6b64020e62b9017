package bm25

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// valueWeight is the worth of a word in a value, which is more likely an argument of the tool than
// a description of it.
const valueWeight = 0.2

var closingQuotes = map[rune]string{'"': `"`, '\'': "'", '“': "”", '‘': "’", '「': "」", '《': "》"}

// stretches cuts a query into pieces, and says of each whether it is a value: a quotation, a path, a
// link or an address. A file's extension is no value, and nor is a query that holds nothing else.
func stretches(text string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		text = strings.TrimSpace(text)
		plainFrom := 0
		for at := 0; at < len(text); {
			length := valueLength(text[at:])
			if length > 0 && length < len(text) {
				if !yield(text[plainFrom:at], false) || !yield(text[at:at+length], true) {
					return
				}
				plainFrom = at + length
			}
			_, rest, _ := strings.Cut(text[at+length:], " ")
			at = len(text) - len(rest)
		}
		yield(text[plainFrom:], false)
	}
}

// valueLength measures the value that opens the text, or is 0.
func valueLength(text string) int {
	const longestExtension = len(".xlsx")
	first, opening := utf8.DecodeRuneInString(text)
	if closing, quoted := closingQuotes[first]; quoted {
		if at := strings.Index(text[opening:], closing); at >= 0 {
			return opening + at + len(closing)
		}
	}
	token, _, _ := strings.Cut(text, " ")
	token = strings.TrimRight(token, ".,;?!")
	isPath := strings.HasPrefix(strings.TrimLeft(token, "~."), "/") || strings.Contains(token, `:\`)
	switch dot := strings.LastIndexByte(token, '.'); {
	case isPath && dot > 0 && len(token)-dot <= longestExtension:
		return dot
	case isPath || strings.Contains(token, "://") || dot > 0 && strings.Contains(token[:dot], "@"):
		return len(token)
	}
	return 0
}
