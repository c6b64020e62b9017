package toolfile

import (
	"bytes"
	"strings"

	"github.com/tidwall/gjson"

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
	r := &catalogReader{reader: newReader(file), seen: map[string]sighting{}}
	switch {
	case len(r.values) == 0:
		r.failf(gjson.Result{}, "the file is empty; a catalog is a JSON list of tools")
	case !r.readList(r.values[0]):
		r.failf(r.values[0], `no list of tools; a catalog is a JSON list of {"name", "description", "parameters"}, or has one under "tools"`)
	case len(r.values) > 1:
		r.failf(r.values[1], "more text follows the catalog; put all tools in one list")
	}
	if r.err != nil {
		return nil, r.err
	}
	return r.tools, nil
}

type catalogReader struct {
	*reader
	tools []catalog.Definition
	seen  map[string]sighting
}

// sighting is where a name first stood, in the list of tools and in the file.
type sighting struct{ index, offset int }

// readList reads a list of tools, or an object that wraps one, and reports whether it found one.
func (r *catalogReader) readList(value gjson.Result) bool {
	for _, key := range []string{"result", "tools"} {
		if value.IsObject() && value.Get(key).Exists() {
			value = value.Get(key)
		}
	}
	if !value.IsArray() {
		return false
	}
	for item := range r.items(value, "a catalog") {
		r.readTool(item)
	}
	return true
}

func (r *catalogReader) readTool(value gjson.Result) {
	var tool catalog.Definition
	kind := r.readFields(value, &tool)
	// A provider's own tool, such as {"type": "web_search"}, has no other name.
	if tool.Name == "" && tool.Description == "" && tool.Parameters == nil && kind != "function" {
		tool.Name = kind
	}
	first, repeated := r.seen[tool.Name]
	switch {
	case strings.TrimSpace(tool.Name) == "":
		r.failf(value, `this tool has no "name"`)
	case repeated && !sameDefinition(tool, r.tools[first.index]):
		r.failf(value, "%.100q is already the name of another tool, on line %d; rename one", tool.Name, r.file.Line(first.offset))
	case repeated:
	case len(r.tools) == catalog.MaxTools:
		r.failf(value, "more than the limit of %d tools", catalog.MaxTools)
	default:
		r.seen[tool.Name] = sighting{len(r.tools), value.Index}
		r.tools = append(r.tools, tool)
	}
}

// readFields fills in a tool from any of the dialects, and returns its "type".
func (r *catalogReader) readFields(object gjson.Result, tool *catalog.Definition) (kind string) {
	for key, value := range r.members(object, "a tool") {
		switch {
		case key == "name":
			tool.Name = r.text(value, `"name"`)
		case key == "description":
			tool.Description = r.text(value, `"description"`)
		case key == "type" && value.Type == gjson.String:
			kind = r.text(value, `"type"`)
		case (key == "function" || key == "custom") && value.IsObject():
			r.readFields(value, tool)
		case (key == "parameters" || key == "inputSchema" || key == "input_schema") && value.Type != gjson.Null:
			tool.Parameters = r.raw(value)
		}
	}
	return kind
}

func sameDefinition(a, b catalog.Definition) bool {
	return a.Description == b.Description && bytes.Equal(a.Parameters, b.Parameters)
}
