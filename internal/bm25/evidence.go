package bm25

import (
	"math"
	"slices"

	"dsh-tool-search/internal/bm25/vectors"
)

// maxWords is how many of a query's words the evidence covers.
const maxWords = 16

// Word is one of the things that a query asks for. Stop words, numbers and values are not among them.
type Word struct {
	// Text is in lower case, and corrected or translated where need be.
	Text, Typed string
	// Weight is higher for a rarer and more telling word.
	Weight float64
}

// WordSet has a bit for each of Result.Words.
type WordSet uint16

// Has reports whether the set holds Result.Words[i].
func (s WordSet) Has(i int) bool { return s>>i&1 == 1 }

// Evidence is what the ranker saw in one tool, for whoever has to judge whether it fits at all.
type Evidence struct {
	// Relevance is the score without the bonus for an exact name.
	Relevance float64
	// Fit joins the cosine and the words. Unlike a score, it compares across queries and catalogs.
	Fit float64
	// Coverage is the share of the tool's name that the query holds.
	Coverage float64
	// Weakest is how near the tool comes to the word of the query that it is farthest from.
	Weakest float64
	// Held are the words that the tool mentions, itself or by a synonym. Headed are those that stand
	// in its name, its server's name or instructions, its keywords or its summary.
	Held, Headed WordSet
}

func (s *scorer) evidence(c *scored) Evidence {
	p, t := c.parts, s.tallies[c.tool]
	return Evidence{
		Relevance: float64(p.total()), Fit: float64(s.fit(p)), Coverage: float64(p.coverage / coverageWeight),
		Weakest: float64(p.weakest), Held: t.held, Headed: t.headed,
	}
}

// fit allows for chance. A long query gathers words by chance, so they count by the root of its
// mass. The best of N chance cosines grows with the root of ln N, so a cosine counts for more in a
// small catalog.
func (s *scorer) fit(p parts) float32 {
	const wordsFit, onlyWordsFit = 2, 6
	words := p.words / float32(math.Sqrt(float64(max(s.mass, 1))))
	if s.vector.IsZero() {
		return onlyWordsFit * words
	}
	return s.index.surprise*p.cosine + wordsFit*words
}

func surpriseAmong(tools int) float32 {
	const fewTools, usualTools, manyTools = 16, 400, 2000
	return float32(math.Sqrt(math.Log(usualTools) / math.Log(float64(min(max(tools, fewTools), manyTools)))))
}

// Effect returns what the entry at position i does.
func (x *Index) Effect(i int) Effect { return x.entries[i].effect }

// Server returns the MCP server of the entry at position i, or "".
func (x *Index) Server(i int) string { return x.entries[i].name.server }

// Alike reports whether two entries mean much the same, and have a word of their names in common.
func (x *Index) Alike(i, j int) bool {
	const leastEstimate, leastCosine = 0.5, 0.7
	a, b := x.entries[i], x.entries[j]
	if vectors.Estimate(x.sketches[i].Agreement(x.sketches[j])) < leastEstimate {
		return false
	}
	for _, place := range a.marked[a.headline:] {
		if slices.ContainsFunc(b.marked[b.headline:], func(other uint16) bool { return a.mentions[place].term() == b.mentions[other].term() }) {
			return a.vector.Cosine(&b.vector) >= leastCosine
		}
	}
	return false
}

// Mentioning returns the positions of the entries that have a lower-case word, and no mere synonym of it.
func (x *Index) Mentioning(word string, instructions []*Instructions) []int {
	t := termOf(stem(word))
	var tools []int
	for _, p := range slices.Concat(x.postingsOf(t), (&query{index: x, instructions: instructions}).instructed(t)) {
		tools = append(tools, p.tool())
	}
	return tools
}
