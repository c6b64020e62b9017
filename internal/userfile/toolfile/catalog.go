package toolfile

import (
	"bytes"
	"strings"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/userfile/textfile"
)

// ReadCatalog reads tool definitions from a JSON list, an MCP tools/list reply,
// or an OpenAI- or Anthropic-style tools list or request. The path "-" is stdin.
func ReadCatalog(path string) ([]catalog.Definition, error) {
	file, err := textfile.Read(path, maxMegabytes)
	if err != nil {
		return nil, err
	}
	return parseCatalog(file)
}

func parseCatalog(file textfile.File) ([]catalog.Definition, error) {
	r := readCatalog(file)
	// One absurdly nested schema must not cost the user every other tool.
	if r.err != nil && blankDeepParts(file.Text) {
		r = readCatalog(file)
	}
	if r.err != nil {
		return nil, r.err
	}
	return r.tools, nil
}

type catalogReader struct {
	*reader
	foundList bool
	tools     []catalog.Definition
	seen      map[string]sighting
}

// sighting is where a name first stood, in the list of tools and in the file.
type sighting struct{ index, offset int }

func readCatalog(file textfile.File) *catalogReader {
	r := &catalogReader{reader: newReader(file), seen: map[string]sighting{}}
	start := r.offset()
	if r.atEnd() {
		r.failf(0, "the file is empty; a catalog is a JSON list of tools")
	}
	r.findList()
	switch {
	case !r.foundList:
		r.failf(start, `no list of tools; a catalog is a JSON list of {"name", "description", "parameters"}, or has one under "tools"`)
	case !r.atEnd():
		r.failf(r.offset(), "more text follows the catalog; put all tools in one list")
	}
	return r
}

// findList reads a list of tools, or an object that wraps one.
func (r *catalogReader) findList() {
	switch r.next() {
	case '[':
		r.foundList = true
		r.list("a catalog", r.readTool)
	case '{':
		r.object("a catalog", func(key string) {
			if key == "tools" || key == "result" {
				r.findList()
			} else {
				r.value()
			}
		})
	default:
		r.value()
	}
}

func (r *catalogReader) readTool() {
	at := r.offset()
	var tool catalog.Definition
	kind := r.readFields(&tool)
	// A provider's own tool, such as {"type": "web_search"}, has no other name.
	if tool.Name == "" && tool.Description == "" && tool.Parameters == nil && kind != "function" {
		tool.Name = kind
	}
	first, repeated := r.seen[tool.Name]
	switch {
	case strings.TrimSpace(tool.Name) == "":
		r.failf(at, `this tool has no "name"`)
	case repeated && !sameDefinition(tool, r.tools[first.index]):
		r.failf(at, "%.100q is already the name of another tool, on line %d; rename one", tool.Name, r.file.Line(first.offset))
	case repeated:
	case len(r.tools) == catalog.MaxTools:
		r.failf(at, "more than the limit of %d tools", catalog.MaxTools)
	default:
		r.seen[tool.Name] = sighting{len(r.tools), at}
		r.tools = append(r.tools, tool)
	}
}

// readFields fills in a tool from any of the dialects, and returns its "type".
func (r *catalogReader) readFields(tool *catalog.Definition) (kind string) {
	r.object("a tool", func(key string) {
		switch {
		case key == "name":
			tool.Name = r.text(`"name"`)
		case key == "description":
			tool.Description = r.text(`"description"`)
		case key == "type" && r.next() == '"':
			kind = r.text(`"type"`)
		case (key == "function" || key == "custom") && r.next() == '{':
			r.readFields(tool)
		case (key == "parameters" || key == "inputSchema" || key == "input_schema") && r.next() != 'n':
			tool.Parameters = r.value()
		default:
			r.value()
		}
	})
	return kind
}

func sameDefinition(a, b catalog.Definition) bool {
	return a.Description == b.Description && bytes.Equal(a.Parameters, b.Parameters)
}

// blankDeepParts overwrites with spaces what is nested too deep for the JSON
// decoder, and reports whether there was any. Lines keep their numbers, and the
// schema is still deep enough for the catalog to refuse it.
func blankDeepParts(text []byte) (blanked bool) {
	const deepest = 5000
	depth, inString, escaped := 0, false, false
	for i, c := range text {
		before := depth
		switch {
		case escaped:
			escaped = false
		case inString:
			escaped, inString = c == '\\', c != '"'
		case c == '"':
			inString = true
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		}
		if min(before, depth) >= deepest && c != '\n' {
			text[i], blanked = ' ', true
		}
	}
	return blanked
}
