package toolfile

import (
	"bytes"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/userfile/textfile"
)

// readRecords reads a file of objects, one a line or in a JSON list. It fails with ifEmpty where there are none.
func readRecords[T any](path, ifEmpty string, read func(r *reader, record gjson.Result, line int) T) ([]T, error) {
	file, err := textfile.Read(path, maxMegabytes)
	if err != nil {
		return nil, err
	}
	r := newReader(file)
	var records []T
	line, counted := 1, 0
	add := func(record gjson.Result) {
		line += bytes.Count(file.Text[counted:record.Index], []byte("\n"))
		counted = record.Index
		records = append(records, read(r, record, line))
	}
	for _, value := range r.values {
		if !value.IsArray() {
			add(value)
			continue
		}
		for item := range r.items(value, "the file") {
			add(item)
		}
	}
	if len(records) == 0 {
		r.failf(gjson.Result{}, "%s", ifEmpty)
	}
	if r.err != nil {
		return nil, r.err
	}
	return records, nil
}

// toolNames reads a list of tools' names, or a single one.
func (r *reader) toolNames(value gjson.Result, what string) []string {
	if value.Type == gjson.String {
		return []string{value.Str}
	}
	var list []string
	for name := range r.items(value, what) {
		r.expect(name.Type == gjson.String, name, "a tool's name", "a string")
		list = append(list, name.Str)
	}
	return list
}
