// Package text is the one table of everything that the sidecar says to a model
// or a person, in English and Chinese.
package text

import (
	"fmt"
	"strings"
)

// Locale is a language of the table. The zero value is English.
type Locale string

// The languages of the table.
const (
	English Locale = "en"
	Chinese Locale = "zh"
)

// Phrase is one fmt format in every language.
type Phrase struct{ en, zh string }

// table lists every phrase, so that a test can check each translation.
var table []Phrase

func phrase(en, zh string) Phrase {
	p := Phrase{en, zh}
	table = append(table, p)
	return p
}

// Renaming returns the phrase with another name for a tool. What is filled in later keeps its words.
func (p Phrase) Renaming(name, other string) Phrase {
	return Phrase{strings.ReplaceAll(p.en, name, other), strings.ReplaceAll(p.zh, name, other)}
}

// In formats the phrase in one language.
func (p Phrase) In(locale Locale, args ...any) string {
	format := p.en
	if locale == Chinese {
		format = p.zh
	}
	return fmt.Sprintf(format, args...)
}
