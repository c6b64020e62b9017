package patchfile

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"
)

// pattern compiles on first use, because the sidecar starts from the same binary at every host boot.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	dumpHeading  = pattern(`\A(?:\s*dsh: .*\n)*\s*# == `)
	hostWarning  = pattern(`(?m)^dsh: .*`)
	yamlError    = pattern(`^yaml: (?:line (\d+): )?(.*)`)
	unknownAlias = pattern(`^unknown anchor '(.*)' referenced`)
	bareStar     = pattern(`(?m)^[^#\n]*?(?:[\[,:-][ \t]+|[\[,]|^[ \t]*)(\*[^\s,\]}]*)`)
	emptyList    = pattern(`(?m)^\[\]\s*$`)
)

// pastingSlips are left by an editor or a web page. They are hard to see, and the library's errors don't name them.
var pastingSlips = []struct {
	pattern func() *regexp.Regexp
	fix     string
}{
	{pattern("(?m)^```"), "remove the lines of Markdown's ``` around the rows"},
	{pattern(`(?m)^ *\t[ \t]*[^#\s]`), "this line is indented with a tab; YAML takes only spaces"},
	{pattern(`(?m)^(?: *|[^#"'\n]*[:-])[\x{A0}\x{3000}]`), "this line has a no-break or wide space; type a plain one instead"},
}

// hostTags are the explicit tags that DSH's YAML dialect knows.
var hostTags = []string{"!!str", "!!int", "!!float", "!!bool", "!!null", "!!seq", "!!map", expressionTag}

// takeHostWarnings handles a dump taken with 2>&1, where the only trace of a skipped patch is the host's warning.
func (r *Report) takeHostWarnings(source []byte) []byte {
	return hostWarning().ReplaceAllFunc(source, func(warning []byte) []byte {
		if bytes.Contains(warning, []byte(`"`+rowID)) {
			r.faultf(0, "a patch was skipped; check that file too: %s", bytes.TrimSpace(warning))
		}
		return nil
	})
}

// parse returns the file's list of rows, or nil where DSH would refuse the whole file.
func (r *Report) parse(source []byte) *yaml.Node {
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(source))
	err := decoder.Decode(&document)
	if errors.Is(err, io.EOF) {
		r.faultf(0, "there is nothing to check; a patch file with no rows must hold []")
		return nil
	}
	if err == nil {
		err = decoder.Decode(&second)
	}
	switch {
	case err == nil:
		r.faultf(second.Line, "a second YAML document starts here; DSH takes one list of rows")
	case !errors.Is(err, io.EOF):
		r.explainSyntax(source, err)
	case document.Content[0].Kind != yaml.SequenceNode:
		r.faultf(document.Content[0].Line, "DSH takes a list of rows; start each with a dash, as in - id: %s", rowID)
	case r.checkDialect(&document):
		return document.Content[0]
	}
	return nil
}

// explainSyntax adds the fix for the slips that people make most.
func (r *Report) explainSyntax(source []byte, err error) {
	parts := yamlError().FindStringSubmatch(err.Error())
	if parts == nil {
		parts = []string{"", "", err.Error()}
	}
	line, _ := strconv.Atoi(parts[1])
	cause := parts[2]
	if at := emptyList().FindIndex(source); at != nil {
		r.faultf(lineAt(source, at[0]), "remove this []: it ends the list, so the rows beside it are not valid YAML")
		return
	}
	for _, slip := range pastingSlips {
		// A slip on a later line is not what stopped the library.
		if at := slip.pattern().FindIndex(source); at != nil && lineAt(source, at[0]) <= line+1 {
			r.faultf(lineAt(source, at[0]), "not valid YAML: %s", slip.fix)
			return
		}
	}
	// The library gives no line for an unknown alias.
	alias := unknownAlias().FindStringSubmatch(cause)
	starLine, counted := 1, 0
	for _, at := range bareStar().FindAllSubmatchIndex(source, -1) {
		starLine, counted = starLine+lineAt(source[counted:], at[2]-counted)-1, at[2]
		star := string(source[at[2]:at[3]])
		if alias != nil && star == "*"+alias[1] || starLine == max(line, 1) && strings.Contains(cause, "alphabetic or numeric") {
			r.faultf(starLine, "YAML reads %.80s as an alias; put the pattern in quotes: %.80[1]q", star)
			return
		}
	}
	r.faultf(line, "not valid YAML: %s", cause)
}

func lineAt(source []byte, offset int) int { return 1 + bytes.Count(source[:offset], []byte("\n")) }

// checkDialect finds what the library takes in silence and DSH refuses: repeated keys and unknown tags.
func (r *Report) checkDialect(node *yaml.Node) (ok bool) {
	ok = node.Style&yaml.TaggedStyle == 0 || slices.Contains(hostTags, node.Tag)
	if !ok {
		r.faultf(node.Line, "YAML reads %.80s as a tag, which DSH refuses; put text in quotes (a pattern cannot be negated)", node.Tag)
	}
	lines := map[string]int{}
	for key := range members(node) {
		if first, repeated := lines[key.Value]; repeated {
			r.faultf(key.Line, "%.80q is already set on line %d; DSH refuses a repeated key", key.Value, first)
			ok = false
		}
		lines[key.Value] = key.Line
	}
	for _, child := range node.Content {
		ok = r.checkDialect(child) && ok
	}
	return ok
}
