package choice

import (
	"math"
	"slices"
	"strings"

	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/names"
)

// The least chance of an answer at which a probe loads anything. A model that gives a category has
// read that the category is there, which is evidence too.
const (
	leastAnswered           = 0.07
	leastAnsweredInCategory = 0.03
	// leastProseFit decides for a whole request, since the model is fitted on a few search words.
	leastProseFit = 0.6
)

// AnsweredFeatures name the evidence that a query has an answer in the catalog at all.
var AnsweredFeatures = []string{"bias", "fit", "headed", "weakest", "length"}

// answeredEvidence follows AnsweredFeatures. It takes the best of the first few tools for each.
func (p *probe) answeredEvidence() []float64 {
	var fit, headed, weakest float64
	for _, hit := range p.firstFew() {
		fit, headed, weakest = max(fit, hit.Fit), max(headed, share(p.Words, hit.Headed)), max(weakest, hit.Weakest)
	}
	return []float64{1, fit, headed, weakest, math.Log(float64(max(len(p.Words), 1)))}
}

func (p *probe) firstFew() []*bm25.Hit { return p.eligible[:min(3, len(p.eligible))] }

// isProse tells a whole request, most of whose words are about the user's own case, from a few search words.
func (p *probe) isProse() bool {
	return len(p.Words) > longestPart || len(p.Words) == 0 || p.isSentence()
}

func (s *search) isAnswered(p *probe) bool {
	if len(p.eligible) == 0 {
		return false
	}
	best := p.eligible[0]
	switch {
	case p.spells || len(p.required) > 0 || share(p.Words, best.Headed) == 1:
		return true
	case p.selects || s.ownAnswer(p) != nil:
		return false
	case p.asksAboutTopic():
		return true
	case p.isProse():
		return best.Fit >= leastProseFit
	case s.inCategory(best.Index):
		return s.model.Answered.Chance(p.answeredEvidence()) >= leastAnsweredInCategory
	}
	return !s.onlyServerFits(p) && s.model.Answered.Chance(p.answeredEvidence()) >= leastAnswered
}

// asksAboutTopic recognises a query such as "stripe docs", whose unmatched words are the best tool's argument.
func (p *probe) asksAboutTopic() bool {
	hasTopicWord := false
	for i, word := range p.Words {
		if p.eligible[0].Headed.Has(i) {
			hasTopicWord = hasTopicWord || topicWords[word.Text]
		} else if !slices.Contains(p.Unmatched, word.Typed) {
			return false
		}
	}
	return hasTopicWord
}

// onlyServerFits recognises a query such as "git bisect": the server is there, and none of its many
// tools comes near the rest. A capital marks an argument instead, as in "wikipedia Oslo".
func (s *search) onlyServerFits(p *probe) bool {
	const manyTools, longest, near = 6, 3, 0.5
	server := s.serverOf(p.eligible[0])
	if from, to := s.tools.ServerTools(server); to-from < manyTools {
		return false
	}
	var named, rest bm25.WordSet
	for i, word := range p.Words {
		if slices.Contains(names.Words(strings.ToLower(server)), word.Text) || knownServices[word.Text] {
			named |= 1 << i
		} else if word.Typed == word.Text {
			rest |= 1 << i
		}
	}
	return named != 0 && rest != 0 && len(p.Words) <= longest && !slices.ContainsFunc(p.eligible, func(hit *bm25.Hit) bool {
		return s.serverOf(hit) == server && (hit.Held&rest != 0 || hit.Weakest >= near)
	})
}

// keepSearchTools handles "find the roadmap in Notion", where no tool can mention the words that are
// sought. It leaves the probe with the named server's search tools, if there are any.
func (s *search) keepSearchTools(p *probe) bool {
	if p.Effect != bm25.Reads || !slices.ContainsFunc(p.Words, func(w bm25.Word) bool { return w.Text == "find" || w.Text == "search" || w.Text == "look" }) {
		return false
	}
	searchers := slices.DeleteFunc(slices.Clone(p.eligible), func(hit *bm25.Hit) bool {
		return !s.standingOf(s.serverOf(hit)).inQuery || !strings.Contains(strings.ToLower(names.Short(s.tools.Names[hit.Index])), "search")
	})
	if len(searchers) > 0 {
		p.eligible, p.lists = searchers, false
	}
	return len(searchers) > 0
}

// ownAnswer returns the one of DSH's own tools that does all that the probe asks for, or nil.
func (s *search) ownAnswer(p *probe) *bm25.Hit {
	const firstFew, mostlyHeaded = 5, 0.6
	// One word of a list, such as the "read" of "search, read", is about the rest of the list.
	if p.spells || p.whole != nil && len(p.Words) < 2 {
		return nil
	}
	for i := range p.Hits[:min(firstFew, len(p.Hits))] {
		hit := &p.Hits[i]
		if s.isOwn(hit.Index) && share(p.Words, hit.Held) == 1 && share(p.Words, hit.Headed) >= mostlyHeaded && hit.Coverage > 0 &&
			s.serves(p, hit) && !s.overreaches(p, hit) && (len(p.eligible) == 0 || hit.Relevance >= nearlyAsGood*p.eligible[0].Relevance) {
			return hit
		}
	}
	return nil
}
