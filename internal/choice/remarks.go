package choice

import (
	"slices"
	"strings"
	"unicode"

	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/bm25/vectors"
)

var (
	// catalogWords ask for the whole catalog, and listingWords may stand beside them.
	catalogWords = wordSet(`all every everything tool tools available capabilities functions`)
	listingWords = wordSet(`list show get search find load`)
	// foreignFunctionWords are short words of Spanish, Portuguese, French, Italian, German and Dutch.
	foreignFunctionWords = wordSet(`el la los las un una uno del de por para con um uma os com le les une des du au pour avec il di
		der das den ein eine einen und mit von zu een het`)
)

// isBlank reports whether the probe has no word to search for.
func (s *search) isBlank(p *probe) bool {
	switch {
	case len(p.Hits) > 0 && p.Hits[0].Named:
		return false
	case !strings.ContainsFunc(p.text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }):
		return true
	}
	asksForAll := false
	for _, word := range p.Words {
		if s.isServer(word.Text) || !catalogWords[word.Text] && !listingWords[word.Text] {
			return false
		}
		asksForAll = asksForAll || catalogWords[word.Text]
	}
	return len(p.Words) > 0 && asksForAll && !slices.ContainsFunc(p.Unmatched, isForeignScript)
}

// isForeign reports whether a query that found nothing is neither English nor Chinese.
func (p *probe) isForeign() bool {
	if slices.ContainsFunc(p.Unmatched, isForeignScript) {
		return true
	}
	unknown, marked := 0, 0
	for _, word := range p.Words {
		switch {
		case foreignFunctionWords[word.Text]:
			marked++
		case slices.Contains(p.Unmatched, word.Typed) && !vectors.IsWord(word.Text) && !knownServices[word.Text] && !isHan(word.Typed):
			unknown++
		}
	}
	return unknown > 0 && marked > 0 && 2*(unknown+marked) > len(p.Words) || unknown > 1 && unknown == len(p.Words)
}

func isForeignScript(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Han) })
}

func isHan(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Han, r) })
}

// absent returns the probe's subject where no tool is for it: a service, or else the unmatched nouns
// of a short query that nothing answers.
func (s *search) absent(p *probe) []string {
	const longestSubject = 4
	var absent []string
	for i, word := range p.Words {
		unmatched := slices.Contains(p.Unmatched, word.Typed)
		if slices.ContainsFunc(p.services, func(named service) bool { return named.Typed == word.Typed }) {
			// A synonym in a headline stands for the service, and a passing mention does not.
			headed := slices.ContainsFunc(p.Hits, func(hit bm25.Hit) bool { return hit.Headed.Has(i) })
			if !headed && (unmatched || !p.answered && !p.lists && s.Category == nil) {
				absent = append(absent, word.Typed)
			}
		} else if unmatched && !p.answered && !p.lists && len(p.services) == 0 && len(p.Words) <= longestSubject &&
			bm25.EffectOf(word.Text) == bm25.Unstated && s.ownAnswer(p) == nil {
			absent = append(absent, word.Typed)
		}
	}
	return absent
}

// hasAnswer reports whether a query, or any part of it, has a tool that fits.
func (s *search) hasAnswer(whole *probe) bool {
	return slices.ContainsFunc(s.probes, func(p *probe) bool { return (p == whole || p.whole == whole) && (p.answered || s.ownAnswer(p) != nil) })
}

// remark adds what there is to say besides the picks.
func (s *search) remark(result *Result) {
	add := func(list *[]string, words []string) {
		for _, word := range words {
			if !slices.Contains(*list, word) {
				*list = append(*list, word)
			}
		}
	}
	foundAny := len(result.Picks) > 0 && result.Picks[0].Wanted
	for _, p := range s.probes {
		if p.whole == nil {
			add(&result.Unmatched, p.Unmatched)
			result.Foreign = result.Foreign || !foundAny && p.isForeign()
		}
		add(&result.Absent, s.absent(p))
		if foundAny && p.whole == nil && len(s.Queries) > 1 && !s.hasAnswer(p) {
			add(&result.Unanswered, []string{p.text})
		}
	}
	if result.Foreign {
		result.Absent = nil
	}
}
