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

func TestOddToolsCostNoOthers(t *testing.T) {
	deep := strings.Repeat(`{"a\"]":`, 20_000) + "1" + strings.Repeat("}", 20_000)
	tools, err := parseCatalog(file(`[{"name": "deep", "parameters": ` + deep + `}, {"type": "web_search"},
		{"name": "bare", "description": null, "parameters": null}, {"name": "cut", "description": "\ud83d"}]`))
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
		{"[\n{\"name\": \"a\"},\n]", "f:3:1: not valid JSON: invalid character ']'"},
		{"[\n{\"name\": \"a\"\n", "f:2:13: not valid JSON: the file ends too early"},
		{"[]\n[]", "f:2:1: more text follows"},
		{"[\n 7]", `f:2:2: a tool must be an object, not 7`},
		{"[\n{\"name\": [\n1]}]", `f:2:10: "name" must be a string, not [ 1]`},
		{"[\n{\"description\": \"x\"}]", `f:2:1: this tool has no "name"`},
		{"[{\"name\": \"a\"},\n{\"name\": \"a\", \"description\": \"x\"}]", `f:2:1: "a" is already the name of another tool, on line 1`},
		{manyTools(catalog.MaxTools + 1), "f:50001:1: more than the limit of 50000 tools"},
	} {
		if _, err := parseCatalog(file(c[0])); err == nil || !strings.HasPrefix(err.Error(), c[1]) {
			t.Errorf("%.40q\n got %v\nwant %s", c[0], err, c[1])
		}
	}
}

func TestQueries(t *testing.T) {
	const one, two = `{"query": "sum", "relevant": ["add", "total"]}`, `{"id": 2, "relevant": "sub", "query": "差"}`
	want := []Query{{"sum", []string{"add", "total"}, 1}, {"差", []string{"sub"}, 3}}
	for _, text := range []string{one + "\r\n\r\n" + two + "\r\n", "[" + one + ",\n\n" + two + "]"} {
		if got, err := parseQueries(file(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s\ngot %v, %v", text, got, err)
		}
	}
	for _, c := range [][2]string{
		{"", "f:1:1: no queries"},
		{one + "\n" + `{"relevant": ["a"]}`, `f:2:1: "query" is missing`},
		{one + "\n" + `{"query": "a", "relevant": []}`, `f:2:1: "relevant" must name`},
		{one + "\n" + `{"query": "a", "relevant": 1}`, `f:2:28: "relevant" must be a list`},
		{one + "\nsum", "f:2:1: not valid JSON"},
	} {
		if _, err := parseQueries(file(c[0])); err == nil || !strings.HasPrefix(err.Error(), c[1]) {
			t.Errorf("%q\n got %v\nwant %s", c[0], err, c[1])
		}
	}
}

func FuzzParsers(f *testing.F) {
	f.Add(manyTools(2))
	f.Add(`{"result": {"tools": [{"function": {"name": "a", "input_schema": [1]}}]}}`)
	f.Add(`{"query": "a", "relevant": ["b"]}`)
	located := regexp.MustCompile(`^f:\d+:\d+: .+$`)
	f.Fuzz(func(t *testing.T, text string) {
		tools, catalogErr := parseCatalog(file(text))
		_, queriesErr := parseQueries(file(text))
		for _, err := range []error{catalogErr, queriesErr} {
			if err != nil && !located.MatchString(err.Error()) {
				t.Errorf("not one line with a place: %q", err)
			}
		}
		if catalogErr == nil && len(text) < 10_000 && !json.Valid([]byte(text)) {
			t.Error("took a catalog that is not JSON")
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
