package bm25

import "dsh-tool-search/internal/bm25/vectors"

// The weights of a score's parts. None is scaled by the best tool's, so that a query with only weak
// word matches is decided by meaning, and a low score says that nothing fits.
const (
	// wordsWeight is for BM25F, in units of the catalog's rarest word.
	wordsWeight = 0.5
	// meaningWeight is for the cosine of the query's vector and the tool's.
	meaningWeight = 2.0
	// askedWeight is for how near each word of the query comes to some word of the tool, and
	// offeredWeight for how near each word of the tool's headline comes to some word of the query.
	askedWeight   = 0.9
	offeredWeight = 0.5
	// coverageWeight is for the share of the tool's name that the query holds.
	coverageWeight = 0.25
)

// parts are what a score is made of, already weighted.
type parts struct {
	words, meaning, coverage float32
	// cosine is the unweighted cosine within meaning.
	cosine float32
}

func (p parts) total() float32 { return p.words + p.meaning + p.coverage }

// scorer gives the full score of a few tools for one query.
type scorer struct {
	*query
	tallies []tally
	vector  vectors.Vector
	// sketches and weights describe the query's words that have a vector.
	sketches []vectors.Sketch
	weights  []float32
	// shares holds the best share of each term that the query asks for.
	shares map[term]float32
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
			}
		}
		if c.word != nil && !c.word.stop && len(c.word.tokens) > 0 {
			s.sketches, s.weights = append(s.sketches, c.word.sketch), append(s.weights, c.weight)
		}
	}
	return s
}

func (s *scorer) parts(tool int) parts {
	entry := s.index.entries[tool]
	cosine := s.vector.Cosine(&entry.vector)
	asked, offered := s.nearness(entry)
	return parts{
		words:    s.tallies[tool].total,
		meaning:  meaningWeight*max(cosine, 0) + askedWeight*asked + offeredWeight*offered,
		coverage: coverageWeight * s.coverage(entry),
		cosine:   cosine,
	}
}

// nearness pairs each word with its nearest on the other side. It sees the one telling word that a
// sum of many drowns.
func (s *scorer) nearness(entry *Entry) (asked, offered float32) {
	if len(s.sketches) == 0 || entry.headline == 0 {
		return 0, 0
	}
	var nearestAsked [maxSketchedWords]int
	var total float32
	for i, sketch := range s.sketches {
		nearest := 0
		for j, word := range entry.words[:entry.headline] {
			agreement := sketch.Agreement(word)
			nearest, nearestAsked[j] = max(nearest, agreement), max(nearestAsked[j], agreement)
		}
		for _, word := range entry.words[entry.headline:] {
			nearest = max(nearest, sketch.Agreement(word))
		}
		asked += s.weights[i] * vectors.Estimate(nearest)
		total += s.weights[i]
	}
	for _, agreement := range nearestAsked[:entry.headline] {
		offered += vectors.Estimate(agreement)
	}
	return asked / total, offered / float32(entry.headline)
}

func (s *scorer) coverage(entry *Entry) float32 {
	var covered, total float32
	for _, t := range entry.nameTerms {
		rarity := s.index.rarity(s.index.postingsOf(t))
		covered += rarity * s.shares[t]
		total += rarity
	}
	if total == 0 {
		return 0
	}
	return covered / total
}
