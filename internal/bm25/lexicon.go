package bm25

import (
	"math"
	"strings"
	"sync"

	"dsh-tool-search/internal/bm25/vectors"
	"dsh-tool-search/internal/names"
)

// word is one word of a spaced script, with all that ranking needs to know of it.
type word struct {
	text, stem string
	term       term
	stop       bool
	effect     Effect
	tokens     []vectors.Token
	sketch     vectors.Sketch
	// salience is about 1 for a telling word, and less for one such as "provide".
	salience float32
}

// compound is a run of letters and digits, which may hold several words.
type compound struct {
	words []*word
	// aliases are the other way to read the run: "getuser" for getUser, "git" and "lab" for GitLab.
	aliases []term
}

const (
	// maxRunBytes bounds the work on a run that is data rather than words.
	maxRunBytes = 128
	// maxRemembered bounds a lexicon's memory.
	maxRemembered = 1 << 15
	// maxSalience keeps a word of many tokens from outweighing the rest.
	maxSalience = 1.5
)

// lexicon remembers how runs are read, since most of them recur. Reading is a pure function of the
// run, so what a lexicon has seen changes only its speed.
type lexicon struct {
	compounds  map[string]compound
	words      map[string]*word
	translated map[string][]gloss
}

var lexicons = sync.Pool{New: func() any {
	return &lexicon{compounds: map[string]compound{}, words: map[string]*word{}, translated: map[string][]gloss{}}
}}

func (l *lexicon) read(run string) compound {
	run = clip(run, maxRunBytes)
	if known, ok := l.compounds[run]; ok {
		return known
	}
	if max(len(l.compounds), len(l.words)) >= maxRemembered {
		clear(l.compounds)
		clear(l.words)
	}
	run = strings.Clone(run)
	c := l.newCompound(run)
	l.compounds[run] = c
	return c
}

func (l *lexicon) newCompound(run string) compound {
	plain := withoutAccents(run)
	whole, parts := foldCase(plain), names.SplitCamel(plain)
	if len(parts) == 1 {
		return compound{words: []*word{l.word(whole)}}
	}
	var c compound
	if vectors.IsWord(whole) {
		c.words = []*word{l.word(whole)}
		for _, part := range parts {
			if w := l.word(foldCase(part)); !w.stop {
				c.aliases = append(c.aliases, w.term)
			}
		}
		return c
	}
	for _, part := range parts {
		c.words = append(c.words, l.word(foldCase(part)))
	}
	c.aliases = []term{termOf(stem(whole))}
	return c
}

func (l *lexicon) word(text string) *word {
	if known, ok := l.words[text]; ok {
		return known
	}
	w := &word{text: text, stem: stem(text), stop: stopWords()[text], effect: EffectOf(text), salience: 1}
	w.term = termOf(w.stem)
	if w.tokens = vectors.AppendTokens(nil, text); len(w.tokens) > 0 {
		var sum vectors.Sum
		w.addTo(&sum, 1)
		w.sketch = sum.Sketch()
		w.salience = float32(math.Sqrt(float64(min(sum.Length(), maxSalience))))
	}
	l.words[text] = w
	return w
}

func (w *word) addTo(sum *vectors.Sum, weight float32) {
	for _, token := range w.tokens {
		sum.Add(token, weight)
	}
}
