package choice

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/userfile/toolfile"
)

type fixture struct {
	*testing.T
	tools    *catalog.Catalog
	settings config.Config
}

// office is the catalog in testdata, with more tools given as "name: description".
func office(t *testing.T, settings string, more ...string) fixture {
	t.Helper()
	definitions, err := toolfile.ReadCatalog("../../testdata/search/tools.json")
	if err != nil {
		t.Fatal(err)
	}
	f := catalogOf(t, settings, more...)
	var tools []*catalog.Tool
	for _, definition := range definitions {
		tools = append(tools, catalog.NewTool(definition))
	}
	f.tools = f.tools.Changed(tools, nil)
	return f
}

func catalogOf(t *testing.T, settings string, lines ...string) fixture {
	t.Helper()
	parsed, faults := config.Parse(json.RawMessage(settings))
	if faults != nil {
		t.Fatal(faults)
	}
	var tools []*catalog.Tool
	for _, line := range lines {
		name, description, _ := strings.Cut(line, ": ")
		tools = append(tools, catalog.NewTool(catalog.Definition{Name: name, Description: description}))
	}
	return fixture{t, catalog.New(tools, parsed), parsed}
}

// outcome writes an MCP tool's name as server/tool.
type outcome struct {
	Result
	*testing.T
	request        Request
	wanted, listed []string
}

var shortener = strings.NewReplacer("mcp__", "", "__", "/")

func (f fixture) search(queries ...string) outcome { return f.choose(Request{Queries: queries}) }

func (f fixture) choose(request Request) outcome {
	request.Visible = f.settings.Visible
	o := outcome{Result: Choose(f.tools, request), T: f.T, request: request}
	for _, pick := range o.Picks {
		if o.listed = append(o.listed, shortener.Replace(pick.Tool.Name)); pick.Wanted {
			o.wanted = append(o.wanted, shortener.Replace(pick.Tool.Name))
		}
	}
	return o
}

func (o outcome) check(ok bool, expected string) outcome {
	o.Helper()
	if !ok {
		o.Errorf("%.200q wants %q of %q, with %q absent; expected %s", o.request.Queries, o.wanted, o.listed, o.Absent, expected)
	}
	return o
}

func sameSet(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

func (o outcome) leadsWith(names string) outcome {
	o.Helper()
	first := strings.Fields(names)
	return o.check(sameSet(o.wanted[:min(len(first), len(o.wanted))], first), "first "+names)
}

func (o outcome) wantsOnly(names string) outcome {
	o.Helper()
	return o.check(sameSet(o.wanted, strings.Fields(names)), "only ["+names+"]")
}

func (o outcome) wants(name string) outcome {
	o.Helper()
	return o.check(slices.Contains(o.wanted, name), name)
}

func (o outcome) wantsNo(fragments string) outcome {
	o.Helper()
	for fragment := range strings.FieldsSeq(fragments) {
		o.check(!strings.Contains(strings.Join(o.wanted, " "), fragment), "no "+fragment)
	}
	return o
}

func (o outcome) lacks(words string) outcome {
	o.Helper()
	return o.check(slices.Equal(o.Absent, strings.Fields(words)), "absent ["+words+"]")
}
