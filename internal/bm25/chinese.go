package bm25

import (
	"iter"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"dsh-tool-search/internal/bm25/glossary"
)

// glossDecay is the worth of each gloss beside the one before it.
const glossDecay = 0.6

// foldUnspaced gives Traditional characters, half-width kana and decomposed Hangul one spelling.
// A Han run keeps its number of characters.
func foldUnspaced(run string, s script) string {
	if s == han {
		return glossary.Simplify(run)
	}
	return norm.NFKC.String(run)
}

// grams yields each character of a run, and each pair of neighbours with true.
func grams(run string) iter.Seq2[string, bool] {
	return func(yield func(gram string, pair bool) bool) {
		previous := 0
		for i := 0; i < len(run); {
			_, size := utf8.DecodeRuneInString(run[i:])
			if !yield(run[i:i+size], false) || i > 0 && !yield(run[previous:i+size], true) {
				return
			}
			previous, i = i, i+size
		}
	}
}

// gloss is one English word for a Chinese one.
type gloss struct {
	*word
	weight float32
	// place tells the words of "air conditioner" apart.
	place int
}

// glosses returns the English words of a glossary term, best first.
func (l *lexicon) glosses(t glossary.Term) []gloss {
	if known, ok := l.translated[t.Text]; ok || t.English == nil {
		return known
	}
	var all []gloss
	weight := float32(1)
	for _, english := range t.English {
		place := 0
		for run := range runs(english) {
			for _, w := range l.read(run).words {
				if !w.stop {
					all = append(all, gloss{w, weight, place})
					place++
				}
			}
		}
		weight *= glossDecay
	}
	l.translated[strings.Clone(t.Text)] = all
	return all
}

// joinUnknown makes one word of neighbouring characters that the glossary does not know.
func joinUnknown(pieces []glossary.Term) []glossary.Term {
	unknown := func(t glossary.Term) bool { return t.English == nil && !glossary.Filler(t.Text) }
	var joined []glossary.Term
	for i, piece := range pieces {
		if i > 0 && unknown(piece) && unknown(pieces[i-1]) {
			joined[len(joined)-1].Text += piece.Text
		} else {
			joined = append(joined, piece)
		}
	}
	return joined
}

func cutCharacters(text string, count int) (head, rest string) {
	for i := range text {
		if count == 0 {
			return text[:i], text[i:]
		}
		count--
	}
	return text, ""
}
