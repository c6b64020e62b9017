package bm25

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"dsh-tool-search/internal/bm25/vectors"
	"dsh-tool-search/internal/names"
)

// maxNamesBytes is how far a query is read for names, which is room for a thousand.
const maxNamesBytes = 64 << 10

// naming is a piece of a query that spells a name, and the tools that bear it.
type naming struct {
	spelling string
	tools    []int
}

// namings finds the tool names in a query. A plain word such as "search" counts only where the query
// is nothing but names, since in a sentence it is just a word.
func (x *Index) namings(query string, admits func(int) bool) []naming {
	query = strings.TrimSpace(query)
	if tools := x.named(query, admits); tools != nil {
		return []naming{{query, tools}}
	}
	var found, marked []naming
	pieces := identifiers(query)
	onlyNames := isASCII(query)
	for i, piece := range pieces {
		if !onlyNames && !looksLikeName(piece) {
			continue
		}
		tools := x.named(piece, admits)
		if at := strings.LastIndexAny(piece, ":."); tools == nil && at >= 0 && looksLikeName(piece[at+1:]) {
			piece = piece[at+1:] // A namespace that the catalog lacks, as in functions.read_file.
			tools = x.named(piece, admits)
		}
		if i == 1 && !onlyNames && strings.HasPrefix(query, pieces[0]+" "+piece) {
			tools = slices.DeleteFunc(tools, func(tool int) bool { return x.belongsElsewhere(tool, pieces[0], piece) })
		}
		if len(tools) == 0 {
			onlyNames = onlyNames && looksLikeName(piece)
			continue
		}
		found = append(found, naming{piece, tools})
		if looksLikeName(piece) {
			marked = append(marked, naming{piece, tools})
		}
	}
	if onlyNames && x.named(strings.Join(pieces, "_"), admits) == nil {
		return found
	}
	return marked
}

// belongsElsewhere reports whether a query such as "telegram send_message" guesses at the name of
// another service's tool: it opens with a noun that this bearer of the name never mentions.
func (x *Index) belongsElsewhere(tool int, opening, spelling string) bool {
	opening = strings.ToLower(opening)
	if stopWords()[opening] || EffectOf(opening) != Unstated || opening == "tool" || strings.HasPrefix(spelling, names.MCPPrefix) {
		return false
	}
	t := termOf(stem(opening))
	return !slices.ContainsFunc(x.entries[tool].mentions, func(m mention) bool { return m.term() == t })
}

// named returns the tools that a spelling fits most closely, or nil.
func (x *Index) named(spelling string, admits func(int) bool) []int {
	var tools []int
	closest := byEnding
	consider := func(tool int, c closeness) {
		if c < closest || !admits(tool) {
			return
		}
		if c > closest {
			closest, tools = c, nil
		}
		tools = append(tools, tool)
	}
	folded := foldName(spelling)
	for _, p := range x.postingsOf(nameKey(folded)) {
		if c := x.entries[p.tool()].name.refine(spelling, closeness(p.strength())); folded != "" || c == byFullNameLiterally {
			consider(p.tool(), c)
		}
	}
	if tools == nil && !strings.Contains(spelling, " ") {
		for _, tool := range x.cutNames {
			consider(tool, x.entries[tool].name.closenessOfUncut(spelling))
		}
	}
	return tools
}

// identifiers returns the distinct pieces of a query that could be a name.
func identifiers(query string) []string {
	const separators = "_-./:"
	outside := func(r rune) bool { return scriptOf(r, separator) != spaced && !strings.ContainsRune(separators, r) }
	var pieces []string
	seen := map[string]bool{"": true}
	for piece := range strings.FieldsFuncSeq(query, outside) {
		if piece = strings.Trim(piece, separators[1:]); !seen[piece] {
			pieces, seen[piece] = append(pieces, piece), true
		}
	}
	return pieces
}

// looksLikeName tells read_file and readFile from words, and from brands such as YouTube.
func looksLikeName(piece string) bool {
	if strings.ContainsAny(piece, "_-./:") {
		return true
	}
	return strings.ContainsFunc(piece[min(1, len(piece)):], unicode.IsUpper) &&
		strings.ContainsFunc(piece, unicode.IsLower) && !vectors.IsWord(strings.ToLower(piece))
}

// namesakeMargin is how far below the best bearer of a name another may be meant too.
const namesakeMargin = 0.45

// promote puts named tools first. Where servers share a name, the rest of the
// query chooses among them, and each name's best tool leads so that a limit cuts off no name.
func (s *scorer) promote(namings []naming, ranked []*scored) []*scored {
	// No score reaches this, since every part but the words is at most its weight.
	step := wordsWeight*s.mass + meaningWeight + askedWeight + offeredWeight + coverageWeight + 1
	promoted := map[int]*scored{}
	for _, c := range ranked {
		promoted[c.tool] = c
	}
	for _, n := range namings {
		bearers := make([]*scored, len(n.tools))
		for i, tool := range n.tools {
			bearers[i] = new(s.score(tool))
		}
		slices.SortFunc(bearers, s.compare)
		least := bearers[0].score - namesakeMargin
		for i, c := range bearers {
			c.spelling, c.named, c.bonus = n.spelling, c.score >= least, step
			if i == 0 {
				c.bonus = 3 * step
			} else if c.named {
				c.bonus = 2 * step
			}
			if c.score += c.bonus; promoted[c.tool] == nil || c.score > promoted[c.tool].score {
				promoted[c.tool] = c
			}
		}
	}
	return slices.SortedFunc(maps.Values(promoted), s.compare)
}
