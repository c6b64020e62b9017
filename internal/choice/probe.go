package choice

import (
	"slices"
	"strings"

	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/catalog"
)

// How many tools a whole query and a part of one bring up.
const (
	wholeDepth = 16
	partDepth  = 10
)

// search is one request on its way to a result.
type search struct {
	Request
	model        Model
	tools        *catalog.Catalog
	index        *bm25.Index
	instructions []*bm25.Instructions
	probes       []*probe
	// own are the hits that are DSH's own visible tools.
	own []int
	// standing remembers each server's standing.
	standing   map[string]standing
	candidates []*candidate
	byTool     map[int]*candidate
}

// probe is one run of the ranker: for a query, or for a part of one.
type probe struct {
	bm25.Result
	query
	// whole is the probe of the query that this one is a part of, or nil.
	whole *probe
	// spells is set when the query spells names, and lists when it has parts.
	spells, lists bool
	services      []service
	// eligible are the hits that may be loaded, best first.
	eligible []*bm25.Hit
	// answered is set when the best of them is likely to do what was asked.
	answered bool
}

func (s *search) probeQuery(q query) {
	whole := s.probe(q, nil)
	if s.isBlank(whole) {
		s.probes = s.probes[:len(s.probes)-1]
		return
	}
	var spelt []string
	for _, hit := range whole.Hits {
		if hit.Named {
			spelt = append(spelt, hit.Spelling)
		}
	}
	parts := q.parts(spelt)
	if len(spelt) == 0 && len(whole.Words) == 1 && s.isServer(whole.Words[0].Text) {
		// Every tool of a server fits its name, so it stands for the tools that one starts with.
		parts = []string{"search " + q.text, "list " + q.text, "read " + q.text}
		q.required = append(q.required, whole.Words[0].Text)
	}
	whole.spells, whole.lists = len(spelt) > 0, len(parts) > 1
	for _, part := range parts {
		s.probe(query{text: part, required: q.required, selects: q.selects}, whole)
	}
}

// probe ranks within the category, and adds what is clearly better outside it.
func (s *search) probe(q query, whole *probe) *probe {
	const clearlyBetter = 1.6
	p := &probe{query: q, whole: whole, Result: s.rank(q, whole != nil, s.Category != nil)}
	if s.Category != nil {
		anywhere := s.rank(q, whole != nil, false)
		p.Unmatched = anywhere.Unmatched
		best := 0.0
		for _, hit := range p.Hits {
			best = max(best, hit.Relevance)
		}
		outside := slices.DeleteFunc(anywhere.Hits, func(hit bm25.Hit) bool {
			if s.inCategory(hit.Index) {
				return true
			}
			if hit.Spelling != "" {
				return slices.ContainsFunc(p.Hits, func(inside bm25.Hit) bool { return inside.Spelling == hit.Spelling })
			}
			return hit.Relevance < clearlyBetter*best || share(p.Words, hit.Headed) < 1 || len(p.Words) < 2 && best > 0 && p.Hits[0].Held != 0
		})
		p.Hits = append(outside, p.Hits...)
	}
	s.noteOwn(p.Hits)
	p.services = s.servicesIn(p.Result)
	if whole != nil {
		p.inherit(s.probes[len(s.probes)-1])
	}
	s.probes = append(s.probes, p)
	return p
}

// inherit fills in what a part leaves unsaid: the verb in "add a heading, table", and the service in
// "search jira, comment".
func (p *probe) inherit(previous *probe) {
	if p.Effect == bm25.Unstated {
		p.Effect = p.whole.Effect
	}
	if p.services == nil && len(p.Words) == 1 && previous.whole != nil {
		p.services = previous.services
	}
}

func (s *search) rank(q query, isPart, inCategory bool) bm25.Result {
	options := bm25.Options{Limit: max(wholeDepth, s.Limit), EveryName: true, Instructions: s.instructions, Explain: s.Explain}
	if isPart {
		options.Limit, options.Brief = partDepth, true
	}
	if inCategory || len(q.required) > 0 {
		options.Filter = func(i int) bool { return (!inCategory || s.inCategory(i)) && q.admits(s.tools.Names[i]) }
	}
	return s.index.Search(q.text, options)
}

func (q query) admits(name string) bool {
	return !slices.ContainsFunc(q.required, func(word string) bool { return !strings.Contains(strings.ToLower(name), word) })
}

func (s *search) isServer(word string) bool {
	from, to := s.tools.ServerTools(word)
	return from < to || knownServices[word]
}

func (s *search) inCategory(tool int) bool {
	return s.Category != nil && s.tools.CategoryOf(tool) == s.Category
}

// isOwn tells DSH's own visible tools, whose plain names fit many queries that they don't answer.
func (s *search) isOwn(tool int) bool {
	return slices.Contains(s.own, tool)
}

func (s *search) noteOwn(hits []bm25.Hit) {
	for _, hit := range hits {
		if s.Visible != nil && s.index.Server(hit.Index) == "" && s.Visible(s.tools.Names[hit.Index]) {
			s.own = append(s.own, hit.Index)
		}
	}
}

// share is the part of the words' weight that is in the set.
func share(words []bm25.Word, set bm25.WordSet) float64 {
	var held, total float64
	for i, word := range words {
		if total += word.Weight; set.Has(i) {
			held += word.Weight
		}
	}
	if total == 0 {
		return 0
	}
	return held / total
}
