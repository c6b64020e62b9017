// Package names is about the names of tools: their parts, the entries' own,
// patterns that match them, and the real ones nearest to a wrong one.
package names

import "strings"

// Patterns is a list of name patterns. Only `*` is special: it stands for any
// run of characters, an empty one too.
type Patterns []string

// Match reports whether one of the patterns matches the whole name.
func (p Patterns) Match(name string) bool {
	for _, pattern := range p {
		// Whole catalogs pass through here, and most pairs differ in the first byte.
		if pattern != "" && name != "" && pattern[0] != name[0] && pattern[0] != '*' {
			continue
		}
		if match(pattern, name) {
			return true
		}
	}
	return false
}

// match never backtracks: the leftmost place for a literal leaves the most room for the rest.
func match(pattern, name string) bool {
	literal, pattern, starred := strings.Cut(pattern, "*")
	if !starred {
		return literal == name
	}
	name, found := strings.CutPrefix(name, literal)
	for found {
		if literal, pattern, starred = strings.Cut(pattern, "*"); !starred {
			return strings.HasSuffix(name, literal)
		}
		_, name, found = strings.Cut(name, literal)
	}
	return false
}
