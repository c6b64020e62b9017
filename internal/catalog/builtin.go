package catalog

import "slices"

// otherCategory is the category of a tool that fits no other.
const otherCategory = "other"

// builtinCategories lists every category that builtinCategoryOf returns.
var builtinCategories = []string{
	"files", "shell", "web", "browser", "desktop", "github",
	"documents", "data", "agents", "images", "integrations", otherCategory,
}

// The name decides. A description mentions much that the tool is not about, so
// it breaks ties, and speaks alone only with more than a hint.
const (
	nameWeight       = 6
	leadingWordBonus = 1 // a name's first word is often its family, as in browser_click
	leastEvidence    = 2
	nameBytes        = 256
	descriptionBytes = 200
)

// builtinCategoryOf returns the category that a person would look under for the tool.
func builtinCategoryOf(name, description string) string {
	known := clues()
	if category, ok := known.tools[name]; ok {
		return category
	}
	tally := make([]int, len(builtinCategories))
	known.eachClue(name[:min(len(name), nameBytes)], func(c clue, leading bool) {
		tally[c.category] += c.weight * nameWeight
		if leading {
			tally[c.category] += c.weight * leadingWordBonus
		}
	})
	// A word counts once in a description, however often it is repeated.
	var seen []string
	known.eachClue(description[:min(len(description), descriptionBytes)], func(c clue, _ bool) {
		if !slices.Contains(seen, c.word) {
			seen = append(seen, c.word)
			tally[c.category] += c.weight
		}
	})
	best := slices.Max(tally)
	if best < leastEvidence {
		return otherCategory
	}
	return builtinCategories[slices.Index(tally, best)]
}
