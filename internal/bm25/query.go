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
	// Synonyms are worth more where no tool has the word itself.
	onlyReadingBoost = 1.6
)

// concept is one thing that a query asks for. A tool scores only the best of its wordings.
type concept struct {
	typed    string
	wordings []wording
	// weight includes the rarity of the first wording.
	weight float32
	// word is nil for a guess, such as a character pair, which costs nothing if no tool has it.
	word *word
	// stands holds the words that the concept stands for: one, two that were joined, or none.
	stands WordSet
}

type wording struct {
	term     term
	postings []posting
	// share is the wording's worth beside the first one.
	share float32
	// instructed marks the postings that come from servers' instructions.
	instructed bool
}

// query is a search text, read against one index.
type query struct {
	index        *Index
	instructions []*Instructions
	lexicon      *lexicon
	text         string
	// inValue is set while a value is being read.
	inValue   bool
	concepts  []concept
	words     []Word
	effect    Effect
	sum       vectors.Sum
	unmatched []string
}

func (x *Index) readQuery(text string, instructions []*Instructions) *query {
	q := &query{index: x, instructions: instructions, text: text, lexicon: lexicons.Get().(*lexicon)}
	defer lexicons.Put(q.lexicon)
	q.concepts, q.words = make([]concept, 0, min(len(text)/4, maxConcepts)), make([]Word, 0, min(len(text)/4, maxWords))
	for stretch, isValue := range stretches(text) {
		q.inValue = isValue
		var previous *word
		for run, s := range runs(stretch) {
			if s == spaced {
				previous = q.readSpaced(run, previous)
				continue
			}
			previous = nil
			q.readUnspaced(run, s)
		}
	}
	if !slices.ContainsFunc(q.concepts, func(c concept) bool { return c.word != nil }) && isASCII(text) {
		q.readStopWords(text)
	}
	return q
}

// readSpaced spells out an abbreviation, and reads it as it stands only if some tool uses it.
func (q *query) readSpaced(run string, previous *word) *word {
	if short := strings.TrimSuffix(run, "s"); len(short) == 2 {
		short = strings.ToLower(short)
		for word := range strings.FieldsSeq(abbreviations[short]) {
			previous = q.readCompound(word, previous)
		}
		if abbreviations[short] != "" && !q.mentioned(termOf(short)) {
			return previous
		}
	}
	return q.readCompound(run, previous)
}

// readCompound returns the run's last word, which the next may be joined to: "key vault" is keyvault.
func (q *query) readCompound(run string, previous *word) *word {
	c := q.lexicon.read(run)
	known := true
	var all WordSet
	for _, w := range c.words {
		if !q.inValue {
			if !q.mentioned(w.term) {
				w = q.correct(w, strings.Contains(q.text, run+"*") || strings.Contains(q.text, run+".*"))
			}
			q.heed(w, previous)
		}
		before := previous
		if previous = w; w.stop {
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
		all |= q.standing(w)
		if before != nil && !before.stop {
			if joined := termOf(before.text, w.stem); q.mentioned(joined) {
				q.guess(before.text+" "+w.text, joined, aliasWeight, q.standing(before)|q.standing(w))
			}
		}
	}
	for _, alias := range c.aliases {
		q.guess(run, alias, aliasWeight, all)
	}
	if !known && (len(c.words) == 1 || !q.mentioned(c.aliases[0])) {
		q.report(run)
	}
	return previous
}

// standing returns the bit of a word that has been added.
func (q *query) standing(w *word) WordSet {
	if at := q.find(w.term); at >= 0 {
		return q.concepts[at].stands
	}
	return 0
}

func (q *query) find(t term) int {
	for i := range q.concepts {
		if q.concepts[i].wordings[0].term == t {
			return i
		}
	}
	return -1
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
			q.guess(gram, termOf(gram), pairWeight, 0)
		} else {
			q.guess(gram, termOf(gram), characterWeight, 0)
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
		q.heed(first, nil)
		q.add(typed, first, queryGlossWeight*first.salience, wordings)
	}
}

func appendWordings(wordings []wording, t term, share float32) []wording {
	others := synonyms()[t]
	wordings = append(slices.Grow(wordings, 1+len(others)), wording{term: t, share: share})
	for _, synonym := range others {
		wordings = append(wordings, wording{term: synonym, share: share * synonymWeight})
	}
	return wordings
}

func (q *query) guess(typed string, t term, weight float32, stands WordSet) {
	if count := len(q.concepts); q.mentioned(t) {
		if q.add(typed, nil, weight, []wording{{term: t, share: 1}}); len(q.concepts) > count {
			q.concepts[count].stands = stands
		}
	}
}

// add counts a repeated word once. A rare synonym is worth no more than the word that was typed.
func (q *query) add(typed string, w *word, weight float32, wordings []wording) {
	t := wordings[0].term
	at := q.find(t)
	if at >= 0 && (w == nil || q.concepts[at].word != nil) || len(q.concepts) == maxConcepts {
		return
	}
	rarity := q.index.rarity(q.index.postingsOf(t))
	for i := range wordings {
		wordings[i].postings = q.index.postingsOf(wordings[i].term)
		if i > 0 && len(wordings[0].postings) == 0 {
			wordings[i].share = min(1, onlyReadingBoost*wordings[i].share)
		}
		wordings[i].share *= min(1, q.index.rarity(wordings[i].postings)/rarity)
	}
	if postings := q.instructed(t); postings != nil {
		wordings = append(wordings, wording{term: t, postings: postings, share: 1, instructed: true})
	}
	c := concept{typed: typed, wordings: wordings, weight: weight * rarity, word: w}
	if q.inValue {
		c.weight *= valueWeight
	} else if w != nil && !isNumber(w.text) && !q.isPreposition(w) && len(q.words) < maxWords {
		c.stands = 1 << len(q.words)
		q.words = append(q.words, Word{Text: w.text, Typed: typed, Weight: float64(c.weight)})
	}
	if at >= 0 {
		q.concepts[at] = c
	} else {
		q.concepts = append(q.concepts, c)
	}
}

// embed halves a word that every tool has, since it cannot tell them apart.
func (q *query) embed(w *word, weight float32) {
	if q.inValue {
		weight *= valueWeight
	}
	w.addTo(&q.sum, weight*(1+q.index.rarity(q.index.postingsOf(w.term)))/2)
}

func (q *query) mentioned(t term) bool { return q.index.terms.find(t) >= 0 || q.instructed(t) != nil }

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

// isPreposition tells the "in" of "search in Notion", which asks for nothing, from that of "log in".
func (q *query) isPreposition(w *word) bool {
	return (w.text == "in" || w.text == "on") && !strings.HasSuffix(q.text, " "+w.text)
}

func isNumber(text string) bool { return strings.Trim(text, "0123456789") == "" }
