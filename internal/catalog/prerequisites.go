package catalog

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/bm25"
	"dsh-tool-search/internal/names"
)

// Prerequisites are the tools of the same server that a call of some tool may need first, by position.
type Prerequisites struct {
	// Told are those that the tool's definition says to call first.
	Told []int
	// Suppliers read the things that the tool's required parameters identify, as list_channels does for channel_id.
	Suppliers []int
}

const (
	mostScannedBytes = 8 << 10
	mostSiblings     = 200
)

// The words that make a sentence an order to call a tool first. A parameter's source is one too.
var (
	firstCues  = []string{"first", "before", "prior to", "先"}
	sourceCues = append([]string{"from ", "returned by", "to get", "to find", "to obtain", "to discover", "获取"}, firstCues...)
)

// identifierWords end the name of a parameter whose value a model can't know without looking it up.
var identifierWords = []string{"id", "uid", "uuid", "key", "code", "slug"}

// Prerequisites returns those of Tools[i].
func (c *Catalog) Prerequisites(i int) Prerequisites {
	tool := c.Tools[i]
	server := names.Server(tool.Name)
	return c.prerequisites.get(i, func() Prerequisites {
		told := c.namedAsFirst(server, tool.Description, firstCues)
		var inputs []string
		if server != "" {
			schema := gjson.ParseBytes(tool.Parameters)
			properties := schema.Get("properties").Map()
			for _, name := range schema.Get("required").Array() {
				told = append(told, c.namedAsFirst(server, properties[name.Str].Get("description").Str, sourceCues)...)
				if words := nouns(name.Str); len(words) > 1 && slices.Contains(identifierWords, words[len(words)-1]) {
					inputs = append(inputs, words[:len(words)-1]...)
				}
			}
		}
		p := Prerequisites{Told: slices.DeleteFunc(told, func(j int) bool { return j == i })}
		from, to := c.ServerTools(server)
		for j := from; j < min(to, from+mostSiblings); j++ {
			if j != i && c.Index().Effect(j) == bm25.Reads && slices.Contains(inputs, c.Tools[j].subject()) {
				p.Suppliers = append(p.Suppliers, j)
			}
		}
		return p
	})
}

// namedAsFirst finds the server's tools that a text names in a sentence with one of the cues.
func (c *Catalog) namedAsFirst(server, text string, cues []string) []int {
	prefix := ""
	if server != "" {
		prefix = names.ServerPrefix(server)
	}
	var found []int
	for sentence := range strings.Lines(sentenceEnds.Replace(text[:min(len(text), mostScannedBytes)])) {
		lower := strings.ToLower(sentence)
		if !slices.ContainsFunc(cues, func(cue string) bool { return strings.Contains(lower, cue) }) || strings.Contains(lower, "instead") {
			continue
		}
		// In "call this before x", x comes later.
		if this, before := strings.Index(lower, "this "), strings.Index(sentence, " before "); 0 <= this && this < before {
			sentence = sentence[:before]
		}
		for piece := range strings.FieldsFuncSeq(sentence, func(r rune) bool { return !names.InName(r) }) {
			// A plain word is a name only in quotes.
			if len(names.Words(piece)) < 2 && !strings.Contains(sentence, "`"+piece+"`") && !strings.Contains(sentence, "'"+piece+"'") {
				continue
			}
			if at, exists := slices.BinarySearch(c.Names, prefix+piece); exists && !slices.Contains(found, at) {
				found = append(found, at)
			}
		}
	}
	return found
}

var sentenceEnds = strings.NewReplacer(". ", "\n", "; ", "\n", "。", "\n")

// nouns returns the words of a name that are no verbs, in lower case and roughly in the singular.
func nouns(name string) []string {
	var found []string
	for _, word := range names.Words(name) {
		if word = strings.ToLower(word); bm25.EffectOf(word) == bm25.Unstated {
			found = append(found, strings.TrimSuffix(word, "s"))
		}
	}
	return found
}
