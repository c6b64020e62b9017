package toolfile

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/catalog"
)

const toolShape = `a tool is {"name", "description", "parameters"}`

// fields are the members of an object in a catalog, which may be a tool, a server or a wrapper around them.
// They are gathered in one pass, because each look-up by key would scan the whole object again.
type fields struct {
	object                   gjson.Result
	name, description, kind  gjson.Result
	schema, arguments, inner gjson.Result
	server, tools, servers   gjson.Result
	result, model            gjson.Result
	// strayName and straySchema are keys that we don't read, but that seem to hold a name and a schema.
	strayName, straySchema string
}

func (r *reader) fieldsOf(object gjson.Result) fields {
	f := fields{object: object}
	for key, value := range r.members(object, "a tool") {
		if value.Type == gjson.Null && key != "tools" {
			continue
		}
		switch key {
		case "name":
			f.name = value
		case "description":
			f.description = value
		case "desc":
			if !f.description.Exists() {
				f.description = value
			}
		case "type":
			f.kind = value
		case "parameters", "inputSchema", "input_schema":
			f.schema = value
		case "arguments":
			f.arguments = value
		case "function", "custom":
			f.inner = value
		case "server", "serverName", "server_name", "server_label", "namespace":
			f.server = value
		case "tools":
			f.tools = value
		case "servers", "mcpServers", "namespaces":
			f.servers = value
		case "result":
			f.result = value
		case "model":
			f.model = value
		default:
			f.noteStray(key, value)
		}
	}
	return f
}

func (f *fields) noteStray(key string, value gjson.Result) {
	lower := strings.ToLower(key)
	mentions := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(lower, word) })
	}
	structured := value.Type == gjson.JSON && len(value.Raw) > len("{}") || strings.HasPrefix(value.Str, "{")
	switch {
	case value.Type == gjson.String && (strings.HasSuffix(lower, "name") || lower == "id" || lower == "title"):
		f.strayName = key
	case !structured || mentions("output", "return", "response"):
	case mentions("schema", "param", "args", "argument", "input", "properties", "function", "tool") || value.Get("properties").IsObject():
		f.straySchema = key
	}
}

// readTool reads a tool in any of the dialects.
func (r *reader) readTool(f fields) catalog.Definition {
	kind := f.kind.Str
	if f.inner.IsObject() {
		f, kind = r.unwrap(f), "function"
	}
	tool := catalog.Definition{Name: r.text(f.name, `"name"`), Description: r.text(f.description, `"description"`)}
	switch {
	case f.schema.Exists():
		tool.Parameters = r.readParameters(f.schema)
	case f.arguments.Exists():
		tool.Parameters = r.readParameters(f.arguments)
	}
	// A provider's own tool, such as {"type": "web_search"}, has no other name.
	if tool.Name == "" && tool.Description == "" && tool.Parameters == nil && kind != "function" && f.strayName == "" {
		tool.Name = kind
	}
	switch {
	case strings.TrimSpace(tool.Name) == "":
		r.failf(f.object, `this tool has no "name": found %s; %s`, found(f.object), toolShape)
	case tool.Parameters == nil && f.straySchema != "":
		r.failf(f.object, `found %.40q, which is not read; a tool's schema goes under "parameters", and a server's list under "tools"`, f.straySchema)
	}
	return tool
}

// unwrap returns the tool inside {"function": {...}}, with whatever was written beside it instead.
func (r *reader) unwrap(outer fields) fields {
	inner := r.fieldsOf(outer.inner)
	if !inner.name.Exists() {
		inner.name = outer.name
	}
	if !inner.description.Exists() {
		inner.description = outer.description
	}
	if !inner.schema.Exists() {
		inner.schema = outer.schema
	}
	return inner
}
