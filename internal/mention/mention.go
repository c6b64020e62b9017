// Package mention finds the tools that a message or a skill names. It goes only by certain signs:
// ranking a message against the catalog loads tools for nearly half of all plain coding requests.
package mention

import (
	"slices"
	"strings"
	"unicode"

	"dsh-tool-search/internal/bm25/vectors"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
)

const (
	// A text that names more than mostTools is a log or a listing. Its request, if it has one, is a first or last line that names a few.
	mostTools = 16
	fewTools  = 4
	// mostBytes bounds what one text loads, and smallServerBytes a server that is loaded whole.
	mostBytes        = 20_000
	smallServerBytes = 6000
)

// Words beside a plain word such as "time" that show it to be a server's name.
var (
	beforeServer = []string{"use", "using", "via", "ask"}
	afterServer  = []string{"mcp", "tool", "tools"}
)

// Find returns the tools that a text names and that are wanted, in the order of their first mention.
func Find(tools *catalog.Catalog, text string, wanted func(*catalog.Tool) bool) []*catalog.Tool {
	named, servers := scan(tools, text)
	if len(named) > mostTools {
		lines := strings.Split(strings.TrimSpace(text), "\n")
		named, servers = nil, nil
		for _, line := range []string{lines[0], lines[len(lines)-1]} {
			if inLine, serversInLine := scan(tools, line); len(inLine) <= fewTools {
				named, servers = append(named, inLine...), append(servers, serversInLine...)
			}
		}
	}
	for _, server := range servers {
		named = append(named, toolsIfSmall(tools, server)...)
	}
	var found []*catalog.Tool
	room := mostBytes
	for _, tool := range named {
		// The first is loaded whatever its size: the model would have to ask for it.
		if wanted(tool) && !slices.Contains(found, tool) && (len(found) == 0 || tool.Size() <= room) {
			found, room = append(found, tool), room-tool.Size()
		}
	}
	return found
}

func toolsIfSmall(tools *catalog.Catalog, server string) []*catalog.Tool {
	var all []*catalog.Tool
	size := 0
	for _, name := range tools.WithPrefix(names.ServerPrefix(server)) {
		all = append(all, tools.Get(name))
		if size += all[len(all)-1].Size(); size > smallServerBytes {
			return nil
		}
	}
	return all
}

// scan returns the tools and the servers that a text names. It stops once it has more than mostTools.
func scan(tools *catalog.Catalog, text string) (named []*catalog.Tool, servers []string) {
	words := split(text)
	// A name that several servers have counts once the text is known to name one of them.
	var shared [][]*catalog.Tool
	var spoken []string
	for i, w := range words {
		server := tools.ServerSpelt(strings.TrimSuffix(strings.TrimPrefix(w.text, names.MCPPrefix), "__"))
		if server != "" && !slices.Contains(spoken, server) {
			spoken = append(spoken, server)
		}
		if server != "" && !slices.Contains(servers, server) && outright(words, i) {
			servers = append(servers, server)
		}
		if !looksLikeName(w.text) || server != "" {
			continue
		}
		switch bearers := tools.Spelt(w.text); {
		case len(bearers) > 1 && len(shared) <= mostTools:
			shared = append(shared, bearers)
		case len(bearers) == 1 && !slices.Contains(named, bearers[0]):
			if named = append(named, bearers[0]); len(named) > mostTools {
				return named, servers
			}
		}
	}
	for _, tool := range slices.Concat(shared...) {
		if slices.Contains(spoken, names.Server(tool.Name)) && !slices.Contains(named, tool) {
			named = append(named, tool)
		}
	}
	return named, servers
}

// looksLikeName tells read_file and readFile from a plain word, which is a word even if a tool has it as its name.
func looksLikeName(word string) bool {
	for _, c := range []byte(word) {
		isHump := 'A' <= c && c <= 'Z' && word[0] >= 'a'
		if isHump || c == '_' || c == '-' || joins(c) {
			return true
		}
	}
	return false
}

// outright reports whether a word that spells a server's name means the server.
func outright(words []word, i int) bool {
	w := words[i]
	switch {
	case !vectors.IsWord(strings.ToLower(w.text)), w.before == '@':
		return true
	case i > 0 && slices.Contains(beforeServer, strings.ToLower(words[i-1].text)):
		return true
	case i+1 < len(words) && slices.Contains(afterServer, strings.ToLower(words[i+1].text)):
		return true
	}
	// A capital inside a sentence makes it a proper name, as in "post it to Slack".
	return !w.opensSentence && unicode.IsUpper(rune(w.text[0]))
}
