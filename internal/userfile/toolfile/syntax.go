package toolfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"unsafe"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/userfile/textfile"
)

const jsonSpace = " \t\r\n"

// mostBrackets keeps gjson's check of the syntax, which calls itself for each level of nesting, within the stack.
const mostBrackets = 2_000_000

// parseValues returns the JSON values that follow each other in a file. Each one's Index is its offset there.
func parseValues(file textfile.File) ([]gjson.Result, error) {
	// gjson reads strings. A copy would add a fifth to the peak memory, and nothing writes to the file's text.
	text := unsafe.String(unsafe.SliceData(file.Text), len(file.Text))
	if quicklyValid(text) {
		return []gjson.Result{gjson.Parse(text)}, nil
	}
	var values []gjson.Result
	for rest := strings.TrimLeft(text, jsonSpace); rest != ""; rest = strings.TrimLeft(rest, jsonSpace) {
		start := len(text) - len(rest)
		value := firstValue(rest)
		if !strings.HasPrefix(rest, value.Raw) || !quicklyValid(value.Raw) {
			length, err := measureValue(file, start)
			if err != nil {
				return nil, err
			}
			value = gjson.Parse(rest[:length])
		}
		value.Index = start
		values, rest = append(values, value), rest[len(value.Raw):]
	}
	return values, nil
}

func quicklyValid(text string) bool {
	return strings.Count(text, "{")+strings.Count(text, "[") <= mostBrackets && gjson.Valid(text)
}

// firstValue takes the syntax on trust, and skips whatever cannot start a value.
func firstValue(text string) (first gjson.Result) {
	gjson.ForEachLine(text, func(value gjson.Result) bool {
		first = value
		return false
	})
	return first
}

// measureValue returns the length of the value at start, or its first fault. It is slow, but it says
// where a fault is, and takes any depth: one absurdly nested schema must not cost the user every other tool.
func measureValue(file textfile.File, start int) (int, error) {
	decoder := json.NewDecoder(bytes.NewReader(file.Text[start:]))
	decoder.UseNumber()
	for open := 0; ; {
		token, err := decoder.Token()
		length := int(decoder.InputOffset())
		switch {
		case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
			return 0, file.Errorf(len(bytes.TrimRight(file.Text, jsonSpace)), "not valid JSON: the file ends too early")
		case err != nil:
			return 0, file.Errorf(start+length, "not valid JSON: %s", explain(file.Text, start+length, err))
		case token == json.Delim('[') || token == json.Delim('{'):
			open++
		case token == json.Delim(']') || token == json.Delim('}'):
			open--
		}
		if open == 0 {
			return length, nil
		}
	}
}

// explain puts the fix in place of the library's words, for the slips that people make most.
func explain(text []byte, offset int, err error) string {
	before, after := bytes.TrimRight(text[:offset], jsonSpace), text[offset:]
	switch {
	case bytes.HasPrefix(after, []byte("```")):
		return "remove the lines of Markdown's ``` around it"
	case bytes.IndexAny(after, "/#") == 0:
		return "it cannot have comments; remove this one"
	case bytes.HasSuffix(before, []byte(",")) && bytes.IndexAny(after, "]}") == 0:
		return "remove the comma before this bracket"
	}
	return err.Error()
}
