package schema

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
)

func compile(t *testing.T, raw string) *Schema {
	t.Helper()
	schema, err := Compile(json.RawMessage(raw))
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func TestFaultsAreSortedLeaves(t *testing.T) {
	schema := compile(t, `{"type": "object", "required": ["id"], "additionalProperties": false,
		"properties": {"id": {}, "a/b 中": {"items": {"$ref": "#/$defs/n"}}}, "$defs": {"n": {"minimum": 1}}}`)
	want := []Fault{
		{"", "required", "missing properties: 'id'"},
		{"/a~1b 中/1", "minimum", "must be >= 1 but found 0"},
		{"/y", UnknownKey, "unknown property"},
		{"/z", UnknownKey, "unknown property"},
	}
	for range 20 {
		if got := schema.Check(json.RawMessage(`{"z": 1, "y": 2, "a/b 中": [1, 0]}`), time.Second); !reflect.DeepEqual(got, want) {
			t.Fatalf("got %q", got)
		}
	}
	if got := want[1].Steps(); !reflect.DeepEqual(got, []string{"a/b 中", "1"}) {
		t.Errorf("steps %q", got)
	}
	if got := schema.Check(json.RawMessage(`{"id": 1}`), time.Second); got != nil {
		t.Errorf("a valid value has faults %q", got)
	}
}

func TestRecursiveSchemaChecksATree(t *testing.T) {
	schema := compile(t, `{"type": "object", "properties": {"next": {"$ref": "#"}}}`)
	if got := schema.Check(json.RawMessage(`{"next": {"next": 1}}`), time.Second); len(got) != 1 || got[0].Path != "/next/next" {
		t.Errorf("got %q", got)
	}
}

func TestFormatIsOnlyAHint(t *testing.T) {
	schema := compile(t, `{"$schema": "http://json-schema.org/draft-07/schema#", "format": "uri"}`)
	if got := schema.Check(json.RawMessage(`"example.com"`), time.Second); got != nil {
		t.Errorf("got %q", got)
	}
}

func TestCompileRefuses(t *testing.T) {
	file := filepath.Join(t.TempDir(), "valid.json")
	if err := os.WriteFile(file, []byte(`{}`), 0o600); err != nil {
		t.Fatal(err)
	}
	url := "file://" + filepath.ToSlash(file)
	nested := func(depth int) string { return strings.Repeat(`{"not":`, depth) + "{}" + strings.Repeat("}", depth) }
	for _, c := range [][2]string{
		{`{"$ref": "` + url + `"}`, "outside the schema"},
		{`{"$schema": "` + url + `"}`, "outside the schema"},
		{`{"$ref": "valid.json"}`, "outside the schema"},
		{`{"$ref": "#"}`, "infinite loop"},
		{`{"pattern": "(?=x)"}`, "regex"},
		{`{"minimum": 1e999999999}`, "malformed"},
		{nested(100), "deep"},
		{nested(20_000), "depth"},
		{`{"allOf": [` + strings.Repeat(`{},`, maxSubschemas) + `{}]}`, "parts"},
		{`{"allOf": [` + strings.Repeat(`{"$ref": "#"},`, maxReferences+1) + `{}]}`, "references"},
		{``, "malformed"},
	} {
		if _, err := Compile(json.RawMessage(c[0])); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.50s: got %.200v, want %q", c[0], err, c[1])
		}
	}
}

func TestUnreadableValues(t *testing.T) {
	schema := compile(t, `{"items": {"$ref": "#"}}`)
	for _, value := range []string{``, `{`, `1e999999999`, strings.Repeat("[", 5000) + strings.Repeat("]", 5000)} {
		if got := schema.Check(json.RawMessage(value), time.Second); len(got) != 1 || got[0].Keyword != Unreadable {
			t.Errorf("%.20s: got %q", value, got)
		}
	}
}

func TestCheckGivesUpOnMultiplyingReferences(t *testing.T) {
	var levels strings.Builder
	for i := range 60 {
		fmt.Fprintf(&levels, `"%d": {"anyOf": [{"$ref": "#/$defs/%d"}, {"$ref": "#/$defs/%[2]d"}]},`, i, i+1)
	}
	schema := compile(t, `{"$ref": "#/$defs/0", "$defs": {`+levels.String()+`"60": {"type": "string"}}}`)
	if got := schema.Check(json.RawMessage(`1`), time.Second); got != nil {
		t.Errorf("got %d faults", len(got))
	}
}

func FuzzCompileAndCheck(f *testing.F) {
	f.Add(`{"properties": {"a": {"anyOf": [{"$ref": "#"}, {"enum": [1]}]}}, "additionalProperties": false}`, `{"a": {"b": 1}}`)
	f.Fuzz(func(t *testing.T, raw, value string) {
		schema, err := Compile(json.RawMessage(raw))
		if err != nil {
			return
		}
		for _, fault := range schema.Check(json.RawMessage(value), time.Second) {
			if fault.Message == "" {
				t.Errorf("a fault without a message: %q", fault)
			}
		}
	})
}
