// Package vectors turns English words into vectors whose cosine follows their meaning.
//
// The table has one row for each token, a word or a piece of one. train/train.py fits it so that
// the sum of a text's rows points where a sentence model would put the text.
package vectors

import (
	_ "embed" // The table is part of the binary.
	"iter"
	"math"
	"sort"
	"strings"
)

// table is read in place, so it costs nothing until a row is touched. Its parts, little-endian:
// the number of rows n, n+1 offsets into the spellings, n float32 scales, n rows of Dimensions
// int8 values, and the tokens' spellings in sorted order.
//
//go:embed table.bin
var table string

var (
	rowCount    = int(uint32At(0))
	scalesAt    = offsetsAt + 4*(rowCount+1)
	rowsAt      = scalesAt + 4*rowCount
	spellingsAt = rowsAt + Dimensions*rowCount
)

const (
	offsetsAt = 4
	// continuation marks a token that does not start its word.
	continuation = "##"
	// maxWordBytes keeps hashes and keys, which mean nothing, out of a vector.
	maxWordBytes = 32
)

// Token is a row of the table.
type Token uint16

// AppendTokens cuts a lower-case word into the longest known tokens, left to right. A number has
// none, and neither has a word with characters outside a-z and 0-9.
func AppendTokens(tokens []Token, word string) []Token {
	if len(word) > maxWordBytes || !spellable(word) {
		return tokens
	}
	for mark := ""; word != ""; mark = continuation {
		token, length := longestPrefix(mark + word)
		tokens = append(tokens, token)
		word = word[length-len(mark):]
	}
	return tokens
}

func spellable(word string) bool {
	letters := false
	for _, c := range []byte(word) {
		if 'a' <= c && c <= 'z' {
			letters = true
		} else if c < '0' || c > '9' {
			return false
		}
	}
	return letters
}

// longestPrefix always succeeds, because every single letter and digit is a token.
func longestPrefix(text string) (Token, int) {
	for limit := rowCount; ; {
		limit = sort.Search(limit, func(i int) bool { return Token(i).spelling() > text })
		// Any token that starts text also starts the last one that sorts at or before it.
		nearest := Token(limit - 1).spelling()
		shared := 0
		for shared < min(len(nearest), len(text)) && nearest[shared] == text[shared] {
			shared++
		}
		if shared == len(nearest) {
			return Token(limit - 1), shared
		}
		text = text[:shared]
	}
}

func (t Token) spelling() string {
	at := offsetsAt + 4*int(t)
	return table[spellingsAt+int(uint32At(at)) : spellingsAt+int(uint32At(at+4))]
}

func (t Token) row() (values string, scale float32) {
	at := rowsAt + Dimensions*int(t)
	return table[at : at+Dimensions], math.Float32frombits(uint32At(scalesAt + 4*int(t)))
}

func uint32At(at int) uint32 {
	b := table[at : at+4]
	return uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24
}

// IsWord reports whether a lower-case word has a row of its own.
func IsWord(word string) bool {
	_, found := sort.Find(rowCount, func(i int) int { return strings.Compare(word, Token(i).spelling()) })
	return found
}

// WordsFrom yields, in order, the words with rows of their own that start with a prefix.
func WordsFrom(prefix string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := sort.Search(rowCount, func(i int) bool { return Token(i).spelling() >= prefix }); i < rowCount; i++ {
			if word := Token(i).spelling(); !strings.HasPrefix(word, prefix) || !yield(word) {
				return
			}
		}
	}
}
