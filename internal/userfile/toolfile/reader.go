// Package toolfile reads the command line's JSON files: catalogs of tools, and
// queries and tasks labelled with the tools that they need.
package toolfile

import (
	"fmt"
	"iter"
	"strings"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/userfile/textfile"
)

// maxMegabytes is the size of the largest message that the sidecar takes.
const maxMegabytes = 128

// reader checks the types of a file's values. It keeps the first error, so that callers need to look only at the end.
type reader struct {
	file textfile.File
	// values are those at the top of the file: one for JSON, and one a line for JSON Lines.
	values []gjson.Result
	err    error
}

func newReader(file textfile.File) *reader {
	values, err := parseValues(file)
	return &reader{file, values, err}
}

func (r *reader) failf(at gjson.Result, format string, args ...any) {
	if r.err == nil {
		r.err = r.file.Errorf(at.Index, format, args...)
	}
}

// expect fails unless a value has the shape that it needs. It reports whether all is well so far.
func (r *reader) expect(ok bool, value gjson.Result, what, shape string) bool {
	if !ok {
		r.failf(value, "%s must be %s, not %s", what, shape, excerpt(value))
	}
	return r.err == nil
}

// excerpt is the start of a value, on one line.
func excerpt(value gjson.Result) string {
	words := strings.Fields(value.Raw[:min(len(value.Raw), 200)])
	return fmt.Sprintf("%.40s", strings.Join(words, " "))
}

// found describes a value that has the wrong shape: an object by its first keys, and anything else by its start.
func found(value gjson.Result) string {
	const mostKeys = 6
	var keys []string
	if value.IsObject() {
		value.ForEach(func(key, _ gjson.Result) bool {
			keys = append(keys, fmt.Sprintf("%.40q", key.Str))
			return len(keys) < mostKeys
		})
	}
	if len(keys) == 0 {
		return excerpt(value)
	}
	return "an object with " + strings.Join(keys, ", ")
}

// text reads a string; null or no value stands for an empty one.
func (r *reader) text(value gjson.Result, what string) string {
	r.expect(value.Type == gjson.String || value.Type == gjson.Null, value, what, "a string")
	return value.Str
}

// raw returns a value as it is written, without a copy.
func (r *reader) raw(value gjson.Result) []byte {
	end := value.Index + len(value.Raw)
	return r.file.Text[value.Index:end:end]
}

// items visits the items of a list, up to the first error.
func (r *reader) items(list gjson.Result, what string) iter.Seq[gjson.Result] {
	return func(yield func(gjson.Result) bool) {
		if r.expect(list.IsArray(), list, what, "a list") {
			list.ForEach(func(_, item gjson.Result) bool { return yield(item) && r.err == nil })
		}
	}
}

// members visits the keys and values of an object, up to the first error.
func (r *reader) members(object gjson.Result, what string) iter.Seq2[string, gjson.Result] {
	return func(yield func(string, gjson.Result) bool) {
		if r.expect(object.IsObject(), object, what, "an object") {
			object.ForEach(func(key, value gjson.Result) bool { return yield(key.Str, value) && r.err == nil })
		}
	}
}
