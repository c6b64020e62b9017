package bm25

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"dsh-tool-search/internal/bm25/glossary"
	"dsh-tool-search/internal/bm25/vectors"
)

const (
	// A query is read only this far.
	maxQueryBytes = 4 << 10
	maxConcepts   = 512

	// The worth of each kind of query word, beside about 1 for a plain one.
	numberWeight     = 0.4
	synonymWeight    = 0.5
	characterWeight  = 0.2
	pairWeight       = 0.4
	queryGlossWeight = 0.9
)

// concept is one thing that a query asks for. A tool scores only the best of its wordings.
type concept struct {
	typed    string
	wordings []wording
	// weight includes the rarity of the first wording.
	weight float32
	// word is nil for a guess, such as a character pair, which costs nothing if no tool has it.
	word *word
}

type wording struct {
	term     term
	postings []posting
	// share is the wording's worth beside the first one.
	share float32
}

// query is a search text, read against one index.
type query struct {
	index     *Index
	lexicon   *lexicon
	concepts  []concept
	sum       vectors.Sum
	unmatched []string
}

func (x *Index) readQuery(text string) *query {
	q := &query{index: x, lexicon: lexicons.Get().(*lexicon)}
	defer lexicons.Put(q.lexicon)
	var previous *word
	for run, s := range runs(text) {
		if s == spaced {
			previous = q.readCompound(run, previous)
			continue
		}
		previous = nil
		q.readUnspaced(run, s)
	}
	if !slices.ContainsFunc(q.concepts, func(c concept) bool { return c.word != nil }) && isASCII(text) {
		q.readStopWords(text)
	}
	return q
}

// readCompound returns the run's last word, which the next may be joined to: "key vault" is keyvault.
func (q *query) readCompound(run string, previous *word) *word {
	c := q.lexicon.read(run)
	known := true
	for _, w := range c.words {
		if previous != nil && !previous.stop && !w.stop {
			q.guess(previous.text+" "+w.text, termOf(previous.text, w.stem), aliasWeight)
		}
		previous = w
		if w.stop {
			continue
		}
		weight := w.salience
		if isNumber(w.text) {
			weight = numberWeight
		} else if !q.mentioned(w.term) {
			known = false
		}
		q.add(run, w, weight, appendWordings(nil, w.term, 1))
		q.embed(w, 1)
	}
	for _, alias := range c.aliases {
		q.guess(run, alias, aliasWeight)
	}
	if !known && (len(c.words) == 1 || !q.mentioned(c.aliases[0])) {
		q.report(run)
	}
	return previous
}

// readStopWords serves a query that has no others, such as "who am I". Only names keep stop words.
func (q *query) readStopWords(text string) {
	for run := range runs(text) {
		for _, w := range q.lexicon.read(run).words {
			q.add(run, w, 1, []wording{{term: w.term, share: 1}})
		}
	}
}

func (q *query) readUnspaced(typed string, s script) {
	run := foldUnspaced(typed, s)
	for gram, pair := range grams(run) {
		if pair {
			q.guess(gram, termOf(gram), pairWeight)
		} else {
			q.guess(gram, termOf(gram), characterWeight)
		}
	}
	if s != han {
		if !q.mentionedInPart(run) {
			q.report(typed)
		}
		return
	}
	for _, piece := range joinUnknown(glossary.Segment(run)) {
		var asTyped string
		asTyped, typed = cutCharacters(typed, utf8.RuneCountInString(piece.Text))
		translated := q.translate(asTyped, q.lexicon.glosses(piece))
		if !translated && !q.mentionedInPart(piece.Text) && !glossary.Filler(piece.Text) {
			q.report(asTyped)
		}
	}
}

// translate adds a concept for each place in the glosses, and reports whether a tool mentions any.
func (q *query) translate(typed string, glosses []gloss) bool {
	var total float32
	for _, g := range glosses {
		if g.place == 0 {
			total += g.weight
		}
	}
	mentioned := false
	for place := 0; ; place++ {
		var first *word
		var wordings []wording
		for _, g := range glosses {
			if g.place == place {
				first = cmp.Or(first, g.word)
				wordings = appendWordings(wordings, g.term, g.weight)
				mentioned = mentioned || q.mentioned(g.term)
				q.embed(g.word, g.weight/total)
			}
		}
		if first == nil {
			return mentioned
		}
		q.add(typed, first, queryGlossWeight*first.salience, wordings)
	}
}

func appendWordings(wordings []wording, t term, share float32) []wording {
	wordings = append(wordings, wording{term: t, share: share})
	for _, synonym := range synonyms()[t] {
		wordings = append(wordings, wording{term: synonym, share: share * synonymWeight})
	}
	return wordings
}

func (q *query) guess(typed string, t term, weight float32) {
	if q.mentioned(t) {
		q.add(typed, nil, weight, []wording{{term: t, share: 1}})
	}
}

// add counts a repeated word once. A rare synonym is worth no more than the word that was typed.
func (q *query) add(typed string, w *word, weight float32, wordings []wording) {
	at := slices.IndexFunc(q.concepts, func(c concept) bool { return c.wordings[0].term == wordings[0].term })
	if at >= 0 && (w == nil || q.concepts[at].word != nil) || len(q.concepts) == maxConcepts {
		return
	}
	rarity := q.index.rarity(q.index.postingsOf(wordings[0].term))
	for i := range wordings {
		wordings[i].postings = q.index.postingsOf(wordings[i].term)
		wordings[i].share *= min(1, q.index.rarity(wordings[i].postings)/rarity)
	}
	c := concept{typed: typed, wordings: wordings, weight: weight * rarity, word: w}
	if at >= 0 {
		q.concepts[at] = c
	} else {
		q.concepts = append(q.concepts, c)
	}
}

// embed halves a word that every tool has, since it cannot tell them apart.
func (q *query) embed(w *word, weight float32) {
	w.addTo(&q.sum, weight*(1+q.index.rarity(q.index.postingsOf(w.term)))/2)
}

func (q *query) mentioned(t term) bool { return q.index.terms.find(t) >= 0 }

// mentionedInPart reports whether a tool has a character pair of the text, or its only character.
func (q *query) mentionedInPart(text string) bool {
	for gram, pair := range grams(text) {
		if (pair || gram == text) && q.mentioned(termOf(gram)) {
			return true
		}
	}
	return false
}

func (q *query) report(typed string) {
	if !slices.ContainsFunc(q.unmatched, func(known string) bool { return strings.EqualFold(known, typed) }) {
		q.unmatched = append(q.unmatched, typed)
	}
}

func isNumber(text string) bool { return strings.Trim(text, "0123456789") == "" }
