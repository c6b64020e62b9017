package toolfile

import (
	"os"
	"reflect"
	"strings"
	"testing"
)

// save writes the file f in a new working folder, which keeps the errors short.
func save(t *testing.T, text string) string {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile("f", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return "f"
}

func wantFaults[T any](t *testing.T, read func(string) (T, error), cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if _, err := read(save(t, c[0])); err == nil || !strings.HasPrefix(err.Error(), c[1]) {
			t.Errorf("%q\n got %v\nwant %s", c[0], err, c[1])
		}
	}
}

func TestQueries(t *testing.T) {
	const one, two = `{"query": "sum", "relevant": ["add", "total"]}`, `{"id": 2, "relevant": "sub", "query": "差"}`
	const none = `{"query": "fly", "relevant": []}`
	want := []Query{{"sum", []string{"add", "total"}, 1}, {"差", []string{"sub"}, 3}, {"fly", nil, 4}}
	for _, text := range []string{
		one + "\r\n\r\n" + two + "\r\n" + none,
		one + "\r\r" + two + "\r" + none + "\r",
		" [" + one + ",\n\n" + two + ",\n" + none + "]",
	} {
		if got, err := ReadQueries(save(t, text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s\ngot %v, %v", text, got, err)
		}
	}
	wantFaults(t, ReadQueries, [][2]string{
		{"", "f:1:1: no queries"},
		{one + "\n" + `{"relevant": ["a"]}`, `f:2:1: "query" is missing`},
		{one + "\n" + `{"query": "a", "relevent": []}`, `f:2:1: "relevant" is missing: found an object with "query", "relevent"`},
		{one + "\n" + `{"query": "a", "relevant": 1}`, `f:2:28: "relevant" must be a list`},
		{one + "\nsum", "f:2:1: not valid JSON"},
	})
}

func TestTasks(t *testing.T) {
	got, err := ReadTasks(save(t, `{"message": "Mail it", "needs": [["send", "post"], "find"], "calls": [{"name": "tool_search", "arguments": {"query": "mail"}}]}
		{"message": "Hello", "needs": []}`))
	want := []Task{
		{"Mail it", [][]string{{"send", "post"}, {"find"}}, []Call{{"tool_search", []byte(`{"query": "mail"}`)}}, 1},
		{"Hello", nil, nil, 2},
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	wantFaults(t, ReadTasks, [][2]string{
		{"[]", "f:1:1: no tasks"},
		{`{"query": "a", "relevant": []}`, `f:1:1: "message" is missing: found an object with "query", "relevant"`},
		{`{"message": "a"}`, `f:1:1: "needs" is missing`},
		{`{"message": "a", "needs": [[]]}`, `f:1:28: a need must name at least one tool`},
		{`{"message": "a", "needs": [], "calls": [{"name": "b", "input": {}}]}`, `f:1:41: found an object with "name", "input"; a call is`},
	})
}
