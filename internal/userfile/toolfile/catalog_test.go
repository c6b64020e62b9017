package toolfile

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/userfile/textfile"
)

func file(text string) textfile.File { return textfile.File{Name: "f", Text: []byte(text)} }

func parseCatalog(file textfile.File) ([]catalog.Definition, error) {
	var joined joinedTools
	err := joined.read(file)
	return joined.tools, err
}

func manyTools(n int) string {
	tools := make([]string, n)
	for i := range tools {
		tools[i] = fmt.Sprintf(`{"name": "tool_%d", "description": "Does one thing.", "parameters": {"type": "object"}}`, i)
	}
	return "[" + strings.Join(tools, ",\n") + "]"
}

func TestCatalogShapesReadAlike(t *testing.T) {
	const fields = `"name": "add", "description": "Adds \u4e24 numbers.", `
	const plain = `{` + fields + `"parameters": {"type": "object"}}`
	want := []catalog.Definition{{Name: "add", Description: "Adds 两 numbers.", Parameters: json.RawMessage(`{"type": "object"}`)}}
	for _, text := range []string{
		`[` + plain + `]`,
		"\r\n[\r\n\r\n" + plain + "\r\n]\r\n\r\n",
		`[` + plain + `,` + plain + `]`,
		plain,
		plain + "\n\n{" + fields + `"parameters": {"type":"object"}}` + "\n",
		`{"tools": []}` + "\n" + `{"result": {"tools": [` + plain + `]}}`,
		`{"name": "my agent", "model": "m", "tools": [` + plain + `]}`,
		`{"tools": [{` + fields + `"inputSchema": {"type": "object"}, "annotations": {"name": "x"}}], "nextCursor": "2"}`,
		`{"jsonrpc": "2.0", "id": 1, "result": {"tools": [{` + fields + `"inputSchema": {"type": "object"}}]}}`,
		`[{"type": "function", "function": ` + plain + `}]`,
		`[{"type": "function", ` + fields + `"parameters": {"type": "object"}, "strict": true}]`,
		`{"model": "m", "messages": [{"name": "x"}], "tools": [{` + fields + `"input_schema": {"type": "object"}}]}`,
	} {
		if got, err := parseCatalog(file(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s\ngot %q, %v", text, got, err)
		}
	}
}

func TestServersNameTheirTools(t *testing.T) {
	const mail, git = `[{"name": "send"}]`, `[{"name": "send"}, {"name": "mcp__git__log"}]`
	for _, text := range []string{
		`[{"name": "mail", "description": "Mail.", "tools": ` + mail + `}, {"name": "git", "tools": ` + git + `}, {"name": "down", "tools": null}]`,
		`{"server": "mail", "tools": ` + mail + "}\n" + `{"serverName": "git", "tools": ` + git + `}`,
		`{"tools": [{"type": "namespace", "name": "mail", "tools": ` + mail + `}, {"namespace": "git", "tools": ` + git + `}]}`,
		`{"mail": {"tools": ` + mail + `}, "git": {"result": {"tools": ` + git + `}}}`,
		`{"servers": [{"name": "mail", "tools": ` + mail + `}, {"name": "git", "tools": ` + git + `}]}`,
		`{"mcpServers": {"mail": ` + mail + `, "git": {"name": "Git Server", "tools": ` + git + `}}}`,
	} {
		want := []catalog.Definition{{Name: "mcp__mail__send"}, {Name: "mcp__git__send"}, {Name: "mcp__git__log"}}
		if got, err := parseCatalog(file(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s\ngot %q, %v", text, got, err)
		}
	}
}

// The wanted names are what DSH 0.2.1's own function returns.
func TestOddNamesAreMendedAsOnTheHost(t *testing.T) {
	for tool, want := range map[string]string{
		"files.read":            "mcp__s__files_read_b42e01345fe9",
		"天气🙂":                   "mcp__s_______c74257a8b6ae",
		strings.Repeat("x", 57): "mcp__s__xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx_065b956fb9c7",
	} {
		if got := nameOnHost("s", tool); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestArgumentsBecomeASchema(t *testing.T) {
	const want = `{"type":"object","properties":{"city":{"description":"Where.","type":"string"},"days":{"items":{"type":"integer"},"type":"array"}},"required":["city"]}`
	for _, text := range []string{
		`[{"name": "a", "arguments": [{"name": "city", "type": "string", "desc": "Where."}, {"name": "days", "type": "array", "items": {"type": "integer"}, "optional": true}]}]`,
		`[{"name": "a", "parameters": [{"name": "city", "type": "string", "description": "Where.", "required": true}, {"name": "days", "type": "array", "items": {"type": "integer"}, "required": false}]}]`,
	} {
		if got, err := parseCatalog(file(text)); err != nil || string(got[0].Parameters) != want {
			t.Errorf("%s\ngot %q, %v", text, got, err)
		}
	}
}

func TestOddToolsCostNoOthers(t *testing.T) {
	deep := strings.Repeat(`{"a\"]":`, 20_000) + "1" + strings.Repeat("}", 20_000)
	tools, err := parseCatalog(file(`[{"name": "deep", "parameters": {"properties": ` + deep + `}}, {"type": "web_search"},
		{"name": "bare", "description": null, "parameters": null, "tags": ["a"], "outputSchema": {"properties": {}}}, {"name": "cut", "description": "\ud83d"}]`))
	var got []string
	for _, tool := range tools {
		got = append(got, tool.Name)
	}
	if err != nil || strings.Join(got, " ") != "deep web_search bare cut" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestCatalogFaults(t *testing.T) {
	for _, c := range [][2]string{
		{" \n", "f:1:1: the file is empty"},
		{`{"error": {}}`, "f:1:1: no list of tools"},
		{"name,description", "f:1:1: not valid JSON"},
		{"[\n{\"name\": \"a\"},\n]", "f:3:1: not valid JSON: remove the comma"},
		{"[\n  // mail\n]", "f:2:3: not valid JSON: it cannot have comments"},
		{"```json\n[]\n```", "f:1:1: not valid JSON: remove the lines of Markdown"},
		{"[\n{\"name\": \"a\"\n", "f:2:13: not valid JSON: the file ends too early"},
		{"[]\n, []", "f:2:1: not valid JSON"},
		{`[{"functionDeclarations": [{"name": "a"}]}]`, `f:1:2: this tool has no "name": found an object with "functionDeclarations"; a tool is {`},
		{`{"function_declarations": [{"name": "a"}]}`, `f:1:1: no list of tools: found an object with "function_declarations"; a catalog is`},
		{`{"tools": [{"toolSpec": {"name": "a"}}]}`, `f:1:12: this tool has no "name": found an object with "toolSpec"`},
		{`{"data": {"tools": [{"name": "a"}]}}`, `f:1:1: no list of tools: found an object with "data"`},
		{`[{"type": "tool", "tool_name": "a"}]`, `f:1:2: this tool has no "name": found an object with "type", "tool_name"`},
		{`[{"name": "a", "parametersJsonSchema": {"type": "object"}}]`, `f:1:2: found "parametersJsonSchema", which is not read`},
		{`[{"name": "a", "takes": {"properties": {}}}]`, `f:1:2: found "takes", which is not read`},
		{`[{"name": "a", "functions": [{"name": "b"}]}]`, `f:1:2: found "functions", which is not read`},
		{`[{"name": "a", "inputSchema": {"json": {}}}]`, `f:1:31: found an object with "json" where a schema should be`},
		{`[{"name": "a", "parameters": {"type": {}, "city": {}}}]`, `f:1:30: found an object with "type", "city" where a schema`},
		{`[{"name": "a", "parameters": "{}"}]`, `f:1:30: found "{}" where a schema should be`},
		{`[{"name": "a", "arguments": [{"type": "string"}]}]`, `f:1:30: this argument has no "name"`},
		{`[{"tools": [{"name": "a"}]}]`, `f:1:2: this server has no "name"`},
		{`{"mcpServers": {"a": {"command": "x"}}}`, `f:1:22: the server "a" lists no "tools": found an object with "command"`},
		{`[{"name": "a", "tools": [{"name": "b", "tools": []}]}]`, `f:1:26: found a list of "tools" inside the server "a"`},
		{"[\n 7]", `f:2:2: a tool must be an object, not 7`},
		{"[\n{\"name\": [\n1]}]", `f:2:10: "name" must be a string, not [ 1]`},
		{"[\n{\"description\": \"x\"}]", `f:2:1: this tool has no "name"`},
		{"[{\"name\": \"a\"},\n{\"name\": \"a\", \"description\": \"x\"}]", `f:2:1: "a" is already the name of another tool, at f:1;`},
		{manyTools(catalog.MaxTools + 1), "f:50001:1: more than the limit of 50000 tools"},
	} {
		if _, err := parseCatalog(file(c[0])); err == nil || !strings.HasPrefix(err.Error(), c[1]) {
			t.Errorf("%.40q\n got %v\nwant %s", c[0], err, c[1])
		}
	}
}

func FuzzParsers(f *testing.F) {
	f.Add(manyTools(2))
	f.Add(`{"result": {"tools": [{"function": {"name": "a", "input_schema": [1]}}]}}`)
	f.Add(`{"message": "a", "needs": [["b"]], "calls": [{"name": "c", "arguments": {}}]}`)
	f.Add(`{"servers": {"s": [{"name": "a", "arguments": [{"name": "b", "desc": "c"}]}]}}`)
	located := regexp.MustCompile(`^f:\d+:\d+: .+$`)
	f.Fuzz(func(t *testing.T, text string) {
		tools, catalogErr := parseCatalog(file(text))
		r := newReader(file(text))
		for _, value := range r.values {
			readTask(r, value, 1)
		}
		for _, err := range []error{catalogErr, r.err} {
			if err != nil && !located.MatchString(err.Error()) {
				t.Errorf("not one line with a place: %q", err)
			}
		}
		for _, value := range r.values {
			if len(text) < 10_000 && !json.Valid([]byte(value.Raw)) {
				t.Errorf("took %q for JSON", value.Raw)
			}
		}
		for _, tool := range tools {
			if tool.Name == "" || tool.Parameters != nil && !json.Valid(tool.Parameters) {
				t.Errorf("bad tool %q", tool)
			}
		}
	})
}

func BenchmarkParseCatalog(b *testing.B) {
	tools := file(manyTools(catalog.MaxTools))
	b.SetBytes(int64(len(tools.Text)))
	for b.Loop() {
		if _, err := parseCatalog(tools); err != nil {
			b.Fatal(err)
		}
	}
}
