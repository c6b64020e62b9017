package names

import (
	"strings"
	"unicode"
)

// Words cuts a name or a text into its words, at separators and as SplitCamel does.
func Words(text string) []string {
	var words []string
	for run := range strings.FieldsFuncSeq(text, isSeparator) {
		words = append(words, SplitCamel(run)...)
	}
	return words
}

// SplitCamel cuts "parseHTTPHeaders2json" into parse, HTTP, Headers, 2 and json. It leaves
// "URLs", "s3" and "ec2" whole.
func SplitCamel(run string) []string {
	if !strings.ContainsFunc(run, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return []string{run}
	}
	letters := []rune(run)
	all := func(from, to int, is func(rune) bool) bool {
		for i := from; i < to; i++ {
			if i < 0 || i >= len(letters) || !is(letters[i]) {
				return false
			}
		}
		return true
	}
	var parts []string
	start := 0
	for i := 1; i < len(letters); i++ {
		before, here := letters[i-1], letters[i]
		if unicode.IsUpper(here) && (unicode.IsLower(before) || all(i+1, i+3, unicode.IsLower)) ||
			unicode.IsDigit(here) && all(i-3, i, unicode.IsLetter) ||
			unicode.IsDigit(before) && all(i, i+3, unicode.IsLetter) {
			parts = append(parts, string(letters[start:i]))
			start = i
		}
	}
	return append(parts, string(letters[start:]))
}
