package toolfile

import (
	"slices"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/userfile/textfile"
)

const catalogShape = `a catalog is a list of {"name", "description", "parameters"}, or has one under "tools"`

// ReadCatalog joins the tools of several files, in any of the shapes that docs/command-line.md lists.
// The path "-" is stdin.
func ReadCatalog(paths ...string) ([]catalog.Definition, error) {
	tools, _, err := ReadExport(paths...)
	return tools, err
}

// ReadExport is ReadCatalog, and also returns what the files that /tools export wrote say of their session.
func ReadExport(paths ...string) ([]catalog.Definition, Session, error) {
	var joined joinedTools
	for _, path := range paths {
		file, err := textfile.Read(path, maxMegabytes)
		if err != nil {
			return nil, Session{}, err
		}
		if err := joined.read(file); err != nil {
			return nil, Session{}, err
		}
	}
	return joined.tools, joined.session, nil
}

// joinedTools are the tools of the files so far.
type joinedTools struct {
	tools   []catalog.Definition
	seen    map[string]sighting
	session Session
}

// sighting is where a name first stood, in the list of tools and in its file.
type sighting struct {
	file          *textfile.File
	index, offset int
}

type catalogReader struct {
	*reader
	*joinedTools
}

func (j *joinedTools) read(file textfile.File) error {
	if j.seen == nil {
		j.seen = map[string]sighting{}
	}
	r := catalogReader{newReader(file), j}
	if len(r.values) == 0 {
		r.failf(gjson.Result{}, "the file is empty; %s", catalogShape)
	}
	for _, value := range r.values {
		r.readTopValue(value)
	}
	return r.err
}

// readTopValue reads a whole JSON file, or one line of JSON Lines.
func (r catalogReader) readTopValue(value gjson.Result) {
	if !value.IsObject() {
		r.readList(value, "a catalog")
		return
	}
	top := r.fieldsOf(value)
	if top.result.IsArray() {
		r.readList(top.result, `"result"`)
		return
	}
	if top.result.IsObject() && !top.tools.Exists() {
		top = r.fieldsOf(top.result)
	}
	switch {
	case top.kind.Str == catalog.ExportType:
		r.readExport(top)
	case top.servers.Exists():
		r.readServers(top.servers)
		if top.tools.Exists() {
			r.readList(top.tools, `"tools"`)
		}
	case top.tools.Exists() && (top.serverName() == "" || top.model.Exists()):
		// This is a reply or a request. If it has a name, that is an agent's.
		r.readList(top.tools, `"tools"`)
	case top.tools.Exists() || top.name.Exists() || top.kind.Exists() || top.inner.Exists():
		r.readToolOrServer(top)
	case isMapOfServers(top.object):
		r.readServers(top.object)
	default:
		r.failf(top.object, "no list of tools: found %s; %s", found(top.object), catalogShape)
	}
}

// readList reads tools and servers, which OpenAI's namespaces put in one list.
func (r catalogReader) readList(list gjson.Result, what string) {
	for item := range r.items(list, what) {
		r.readToolOrServer(r.fieldsOf(item))
	}
}

func (r catalogReader) readToolOrServer(item fields) {
	if item.isServer() {
		r.readServer(item.serverName(), item)
	} else {
		r.add(item.object, r.readTool(item))
	}
}

func (r catalogReader) add(at gjson.Result, tool catalog.Definition) {
	first, repeated := r.seen[tool.Name]
	switch {
	case r.err != nil:
	case repeated && !sameDefinition(tool, r.tools[first.index]):
		r.failf(at, "%.100q is already the name of another tool, at %s:%d; rename one", tool.Name, first.file.Name, first.file.Line(first.offset))
	case repeated:
	case len(r.tools) == catalog.MaxTools:
		r.failf(at, "more than the limit of %d tools", catalog.MaxTools)
	default:
		r.seen[tool.Name] = sighting{&r.file, len(r.tools), at.Index}
		r.tools = append(r.tools, tool)
	}
}

// sameDefinition disregards indentation, in which two files may differ.
func sameDefinition(a, b catalog.Definition) bool {
	compact := func(schema []byte) string { return gjson.GetBytes(schema, "@ugly").Raw }
	return a.Description == b.Description && (slices.Equal(a.Parameters, b.Parameters) || compact(a.Parameters) == compact(b.Parameters))
}
