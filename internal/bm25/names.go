package bm25

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"unicode"

	"dsh-tool-search/internal/names"
)

// The host cuts a name that is too long, and ends it, or one with odd characters, in "_" and a hash.
const (
	hostNameLimit  = 64
	hostHashDigits = 12
)

// name is a tool's full name, taken apart.
type name struct {
	full, server string
	// full[start:end] is the tool's own name, without the server and the host's hash.
	start, end int
}

func parseName(full string) name {
	server, short := names.Split(full)
	n := name{full: full, server: server, start: len(full) - len(short), end: len(full)}
	if server == "" {
		return n
	}
	if at := len(full) - hostHashDigits - 1; at >= n.start && full[at] == '_' && strings.Trim(full[at+1:], "0123456789abcdef") == "" {
		n.end = at
	}
	return n
}

func (n name) bare() string { return n.full[n.start:n.end] }

func (n name) wasCut() bool { return n.end < len(n.full) && len(n.full) == hostNameLimit }

// closeness says how well a piece of a query spells a name. Only the closest tools count as named.
type closeness uint8

const (
	unnamed closeness = iota
	// byEnding is addContact for crm_addContact, or a longer name that starts like a cut one.
	byEnding
	// byOwnName is the part after the server, in any case and with any separators.
	byOwnName
	byOwnNameLiterally
	// byServerAndName is server.tool, server/tool or server__tool.
	byServerAndName
	byFullName
	byFullNameLiterally
)

// keys returns the spellings that find the name, with their closeness as the strength.
func (n name) keys() []mention {
	var keys []mention
	add := func(spelling string, c closeness) {
		key := nameKey(foldName(spelling))
		if !slices.ContainsFunc(keys, func(m mention) bool { return m.term() == key }) {
			keys = append(keys, newMention(key, toolName, uint8(c)))
		}
	}
	if n.start > 0 {
		add(n.full, byFullName)
		add(n.full[len(names.MCPPrefix):n.end], byServerAndName)
	}
	if n.end < len(n.full) {
		add(n.full[:n.end], byFullName)
		add(n.full[n.start:], byOwnName)
	}
	add(n.bare(), byOwnName)
	if ending := n.bare()[strings.LastIndexAny(n.bare(), "_-.")+1:]; isLowerCamel(ending) {
		add(ending, byEnding)
	}
	return keys
}

// nameKey starts with a byte that no word has, so that names and words can share one index.
func nameKey(folded string) term { return termOf("\x00", folded) }

// foldName drops case and the choice of separators. Spaces are not separators: "read file" is a
// search, and may well want the file readers of other servers.
func foldName(spelling string) string {
	var folded strings.Builder
	folded.Grow(len(spelling))
	separated := false
	for _, r := range spelling {
		if r != ' ' && !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			separated = folded.Len() > 0
			continue
		}
		if separated {
			folded.WriteByte('_')
		}
		folded.WriteRune(unicode.ToLower(r))
		separated = false
	}
	return folded.String()
}

func isLowerCamel(text string) bool {
	return text != "" && unicode.IsLower(rune(text[0])) && strings.ContainsFunc(text, unicode.IsUpper)
}

// refine raises the closeness of a spelling that needed no folding.
func (n name) refine(spelling string, c closeness) closeness {
	switch spelling {
	case n.full:
		return byFullNameLiterally
	case n.bare():
		return byOwnNameLiterally
	}
	return c
}

// closenessOfUncut compares a name that the host cut with a spelling of what it may have been.
func (n name) closenessOfUncut(spelling string) closeness {
	original := strings.TrimPrefix(spelling, n.full[:n.start])
	kept := n.bare()
	if len(original) <= len(kept) || !sameButForSeparators(original[:len(kept)], kept) {
		return unnamed
	}
	hash := sha256.Sum256([]byte(n.server + "\x00" + original))
	if strings.HasPrefix(hex.EncodeToString(hash[:]), n.full[n.end+1:]) {
		return byOwnNameLiterally
	}
	return byEnding
}

func sameButForSeparators(a, b string) bool {
	for i := range len(a) {
		if a[i] != b[i] && (scriptOf(rune(a[i]), separator) != separator || scriptOf(rune(b[i]), separator) != separator) {
			return false
		}
	}
	return a != ""
}
