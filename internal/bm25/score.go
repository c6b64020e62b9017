package bm25

import "dsh-tool-search/internal/bm25/vectors"

// The weights of a score's parts. None is scaled by the best tool's, so that a query with only weak
// word matches is decided by meaning, and a low score says that nothing fits.
const (
	// wordsWeight is for BM25F, in units of the catalog's rarest word.
	wordsWeight = 0.6
	// meaningWeight is for the cosine of the query's vector and the tool's.
	meaningWeight = 2.0
	// askedWeight is for how near each word of the query comes to some word of the tool, and
	// offeredWeight for how near each word of the tool's headline comes to some word of the query.
	askedWeight   = 0.9
	offeredWeight = 0.8
	// coverageWeight is for the share of the tool's name that the query holds.
	coverageWeight = 0.3
)

// synonymNearness is the least nearness of two words that are listed as synonyms.
const synonymNearness = 0.7

// parts are what a score is made of, already weighted.
type parts struct {
	words, meaning, coverage float32
	// kept is the share of the sum that remains when the tool does more than the query asks for.
	kept float32
	// cosine and weakest are not part of the sum.
	cosine, weakest float32
}

func (p parts) total() float32 { return (p.words + p.meaning + p.coverage) * p.kept }

// scorer gives the full score of a few tools for one query.
type scorer struct {
	*query
	tallies []tally
	vector  vectors.Vector
	// sketches and weights describe the query's words that have a vector.
	sketches []vectors.Sketch
	weights  []float32
	stands   []WordSet
	// shares holds the best share of each term that the query asks for.
	shares map[term]float32
	// inShares is set for the last byte of each of those terms, which spares most look-ups.
	inShares [256]bool
	// mass is the weight of all concepts.
	mass float32
}

func newScorer(q *query, tallies []tally) *scorer {
	s := &scorer{query: q, tallies: tallies, vector: q.sum.Vector(), shares: make(map[term]float32, 2*len(q.concepts))}
	for _, c := range q.concepts {
		s.mass += c.weight
		for _, w := range c.wordings {
			if len(w.postings) > 0 {
				s.shares[w.term] = max(s.shares[w.term], w.share)
				s.inShares[uint8(w.term)] = true
			}
		}
		if c.word != nil && !c.word.stop && len(c.word.tokens) > 0 {
			s.sketches, s.weights = append(s.sketches, c.word.sketch), append(s.weights, c.weight)
			s.stands = append(s.stands, c.stands)
		}
	}
	return s
}

func (s *scorer) shareOf(t term) float32 {
	if !s.inShares[uint8(t)] {
		return 0
	}
	return s.shares[t]
}

func (s *scorer) parts(tool int) parts {
	entry := s.index.entries[tool]
	rarities := s.index.markedRarities[s.index.markedStarts[tool]:]
	cosine := s.vector.Cosine(&entry.vector)
	asked, offered, weakest := s.nearness(entry, rarities, s.tallies[tool].headed)
	return parts{
		words:    s.tallies[tool].total,
		meaning:  meaningWeight*max(cosine, 0) + askedWeight*asked + offeredWeight*offered,
		coverage: coverageWeight * s.coverage(entry, rarities),
		kept:     1 - s.overreach(entry.effect),
		cosine:   cosine,
		weakest:  weakest,
	}
}

// nearness pairs each word with its nearest on the other side. It sees the one telling word that a
// sum of many drowns.
func (s *scorer) nearness(entry *Entry, rarities []uint8, headed WordSet) (asked, offered, weakest float32) {
	if len(s.sketches) == 0 || entry.headline == 0 {
		return 0, 0, 0
	}
	var nearestAsked [maxSketchedWords]int
	var total, headline float32
	weakest = 1
	for i, sketch := range s.sketches {
		nearest := 0
		for j, word := range entry.words[:entry.headline] {
			agreement := sketch.Agreement(word)
			nearest, nearestAsked[j] = max(nearest, agreement), max(nearestAsked[j], agreement)
		}
		for _, word := range entry.words[entry.headline:] {
			nearest = max(nearest, sketch.Agreement(word))
		}
		near := vectors.Estimate(nearest)
		if headed&s.stands[i] != 0 {
			near = max(near, synonymNearness)
		}
		asked += s.weights[i] * near
		total += s.weights[i]
		weakest = min(weakest, near)
	}
	for j, place := range entry.marked[:entry.headline] {
		rarity := float32(rarities[j])
		offered += rarity * max(vectors.Estimate(nearestAsked[j]), synonymNearness*min(1, s.shareOf(entry.mentions[place].term())/synonymWeight))
		headline += rarity
	}
	return asked / total, offered / headline, weakest
}

func (s *scorer) coverage(entry *Entry, rarities []uint8) float32 {
	var covered, total float32
	for j := entry.headline; j < len(entry.marked); j++ {
		rarity := float32(rarities[j])
		covered += rarity * s.shareOf(entry.mentions[entry.marked[j]].term())
		total += rarity
	}
	if total == 0 {
		return 0
	}
	return covered / total
}
