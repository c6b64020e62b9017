package glossary

import (
	_ "embed"
	"strings"
	"sync"
	"unicode/utf8"
)

// The CJK Unified Ideographs block holds every character that is folded.
const (
	firstHan = '\u4e00'
	lastHan  = '\u9fff'
)

// traditionalPairs lists each Traditional character with its Simplified form
// right after it. Characters that both scripts use, such as 著 and 覆, are left
// out; the terms list both spellings of their words instead.
//
//go:embed traditional.txt
var traditionalPairs string

var simplified = sync.OnceValue(func() []rune {
	table := make([]rune, lastHan-firstHan+1)
	for pair := range strings.FieldsSeq(traditionalPairs) {
		from, size := utf8.DecodeRuneInString(pair)
		table[from-firstHan], _ = utf8.DecodeRuneInString(pair[size:])
	}
	return table
})

// Simplify folds Traditional characters to Simplified ones, character by
// character. It returns valid UTF-8 that needs no change without allocating.
func Simplify(s string) string {
	return strings.Map(simplifyRune, s)
}

func simplifyRune(char rune) rune {
	if char >= firstHan && char <= lastHan {
		if to := simplified()[char-firstHan]; to != 0 {
			return to
		}
	}
	return char
}
