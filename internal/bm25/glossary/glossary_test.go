package glossary

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	hanWord   = regexp.MustCompile(`^[\x{4e00}-\x{9fff}]+$`)
	glossForm = regexp.MustCompile(`^[a-z0-9]+( [a-z0-9]+)*$`)
)

func TestEveryWordIsFoldedUniqueAndFound(t *testing.T) {
	words := strings.Fields(fillerList)
	for _, term := range readTerms() {
		words = append(words, term.Text)
	}
	seen := map[string]bool{}
	for _, word := range words {
		switch {
		case !hanWord.MatchString(word):
			t.Errorf("%q is not a Han word", word)
		case Simplify(word) != word:
			t.Errorf("%s should be written %s", word, Simplify(word))
		case seen[word]:
			t.Errorf("%s is listed twice", word)
		case len(Segment(word)) != 1:
			t.Errorf("%s is cut into %v", word, pieces(word))
		}
		seen[word] = true
	}
}

func TestEveryTermHasOneToThreeGlosses(t *testing.T) {
	for _, term := range readTerms() {
		if len(term.English) > 3 {
			t.Errorf("%s has %d glosses", term.Text, len(term.English))
		}
		for i, gloss := range term.English {
			if !glossForm.MatchString(gloss) || slices.Contains(term.English[:i], gloss) {
				t.Errorf("%s has the malformed or repeated gloss %q", term.Text, gloss)
			}
		}
	}
}

func TestFiller(t *testing.T) {
	for word, want := range map[string]bool{
		"的": true, "帮我": true, "请": true, "一下": true, "我想": true, "可以": true, "如何": true,
		"": false, "文件": false, "查": false, "饕": false, "请求": false,
	} {
		if got := Filler(word); got != want {
			t.Errorf("Filler(%q) = %v", word, got)
		}
	}
}
