package bm25

import (
	"strings"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"dsh-tool-search/internal/bm25/vectors"
)

// withoutAccents also turns full-width letters and ligatures into plain ones.
func withoutAccents(run string) string {
	if isASCII(run) {
		return run
	}
	return strings.Map(func(r rune) rune {
		if '\u0300' <= r && r <= '\u036f' {
			return -1
		}
		return r
	}, norm.NFKD.String(run))
}

func foldCase(text string) string {
	if isASCII(text) {
		return strings.ToLower(text)
	}
	return cases.Fold().String(text)
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

// foreignStemLetters is where words outside ASCII are cut: a crude stemmer that suits any language
// that inflects at the end.
const foreignStemLetters = 5

func stem(text string) string {
	if !isASCII(text) {
		letters := []rune(text)
		return string(letters[:min(len(letters), foreignStemLetters)])
	}
	env := snowballstem.NewEnv(text)
	english.Stem(env)
	return env.Current()
}

// minGluedLetters is the shortest word that unglue recognises; shorter ones turn up by chance.
const minGluedLetters = 3

// unglue splits text into two or three known words, or returns nil.
func unglue(text string) []string {
	known := func(part string) bool { return len(part) >= minGluedLetters && vectors.IsWord(part) }
	var three []string
	for i := len(text) - minGluedLetters; i >= minGluedLetters; i-- {
		if !known(text[:i]) {
			continue
		}
		if known(text[i:]) {
			return []string{text[:i], text[i:]}
		}
		for j := len(text) - minGluedLetters; three == nil && j >= i+minGluedLetters; j-- {
			if known(text[i:j]) && known(text[j:]) {
				three = []string{text[:i], text[i:j], text[j:]}
			}
		}
	}
	return three
}
