// Package category sorts a tool that belongs to no MCP server into one of a few
// built-in categories.
package category

import "slices"

// Other is the category of a tool that fits no other.
const Other = "other"

// Builtin lists every category that Of returns.
var Builtin = []string{
	"files", "shell", "web", "browser", "desktop", "github",
	"documents", "data", "agents", "images", "integrations", Other,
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

// Of returns the category that a person would look under for the tool.
func Of(name, description string) string {
	known := clues()
	if category, ok := known.tools[name]; ok {
		return category
	}
	tally := make([]int, len(Builtin))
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
		return Other
	}
	return Builtin[slices.Index(tally, best)]
}
