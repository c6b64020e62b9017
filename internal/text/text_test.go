package text

import (
	"maps"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode"
)

var (
	verb = regexp.MustCompile(`%[-+# 0-9.]*(?:\[(\d+)\])?([a-zA-Z%])`)
	// prose is two English words in a row; a bare layout such as "%s: %s" needs no Chinese.
	prose = regexp.MustCompile(`[a-z]{2,} [a-z]{2,}`)
)

// arguments maps each argument that a format uses to its verb.
func arguments(format string) map[int]string {
	used := map[int]string{}
	next := 1
	for _, match := range verb.FindAllStringSubmatch(format, -1) {
		if match[2] == "%" {
			continue
		}
		if index, err := strconv.Atoi(match[1]); err == nil {
			next = index
		}
		used[next] = match[2]
		next++
	}
	return used
}

func TestEveryPhraseIsTranslated(t *testing.T) {
	if len(table) == 0 {
		t.Fatal("the table is empty")
	}
	for _, p := range table {
		if p.en == "" || p.zh == "" {
			t.Errorf("a language is missing: %q / %q", p.en, p.zh)
		}
		if prose.MatchString(p.en) && !strings.ContainsFunc(p.zh, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
			t.Errorf("not in Chinese: %q", p.zh)
		}
		if !maps.Equal(arguments(p.en), arguments(p.zh)) {
			t.Errorf("the arguments differ: %q / %q", p.en, p.zh)
		}
	}
}

func TestInPicksTheLanguage(t *testing.T) {
	p := Phrase{"%d of %s", "%[2]s 中的 %[1]d"}
	for locale, want := range map[Locale]string{"": "2 of x", English: "2 of x", Chinese: "x 中的 2"} {
		if got := p.In(locale, 2, "x"); got != want {
			t.Errorf("In(%q) = %q, want %q", locale, got, want)
		}
	}
}
