package bm25

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

// script is how a run of characters is cut into words.
type script uint8

const (
	separator script = iota
	// spaced scripts put spaces between words.
	spaced
	// han is read by character, by pair, and through the glossary.
	han
	// unspaced scripts, and Korean with its glued particles, are read by character and by pair.
	unspaced
)

var unspacedScripts = []*unicode.RangeTable{
	unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

// scriptOf classifies a character. Marks, and signs such as the kana lengthener, continue their run.
func scriptOf(r rune, previous script) script {
	switch {
	case 'a' <= r|0x20 && r|0x20 <= 'z', '0' <= r && r <= '9':
		return spaced
	case r < utf8.RuneSelf:
		return separator
	case '一' <= r && r <= '鿿', unicode.Is(unicode.Han, r):
		return han
	case unicode.In(r, unicode.Mark, unicode.Lm):
		return previous
	case !unicode.IsLetter(r) && !unicode.IsDigit(r):
		return separator
	case unicode.In(r, unspacedScripts...):
		return unspaced
	}
	return spaced
}

// runs yields each unbroken stretch of letters and digits of one script, as it was written.
func runs(text string) iter.Seq2[string, script] {
	return func(yield func(string, script) bool) {
		start, current := 0, separator
		for i, r := range text {
			next := scriptOf(r, current)
			if next == current {
				continue
			}
			if current != separator && !yield(text[start:i], current) {
				return
			}
			start, current = i, next
		}
		if current != separator {
			yield(text[start:], current)
		}
	}
}

// clip keeps the start of an overlong text. A character cut in half reads as a separator.
func clip(text string, limit int) string { return text[:min(len(text), limit)] }
