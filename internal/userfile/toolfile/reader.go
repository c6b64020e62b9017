// Package toolfile reads the command line's JSON files: catalogs of tools, and
// queries labelled with the tools that answer them.
package toolfile

import (
	"bytes"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"dsh-tool-search/internal/userfile/textfile"
)

// maxMegabytes is the size of the largest message that the sidecar takes.
const maxMegabytes = 128

// reader walks a file's JSON once. It keeps the first error and then reads
// nothing more, so that callers need to look only at the end.
type reader struct {
	file    textfile.File
	decoder *jsontext.Decoder
	err     error
}

func newReader(file textfile.File) *reader {
	// The decoder reads a bytes.Buffer in place. The options take what JavaScript takes:
	// a repeated key, and half a surrogate pair where a server cut a description.
	decoder := jsontext.NewDecoder(bytes.NewBuffer(file.Text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return &reader{file: file, decoder: decoder}
}

// offset is where the next value starts.
func (r *reader) offset() int {
	rest := r.file.Text[r.decoder.InputOffset():]
	return len(r.file.Text) - len(bytes.TrimLeft(rest, " \t\r\n,:"))
}

func (r *reader) atEnd() bool {
	return len(bytes.TrimLeft(r.file.Text[r.decoder.InputOffset():], " \t\r\n")) == 0
}

func (r *reader) failf(offset int, format string, args ...any) {
	if r.err == nil {
		r.err = r.file.Errorf(offset, format, args...)
	}
}

func (r *reader) check(err error) {
	if err == nil {
		return
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok && !errors.Is(err, io.ErrUnexpectedEOF) {
		r.failf(int(syntax.ByteOffset), "not valid JSON: %v", syntax.Err)
		return
	}
	r.failf(len(bytes.TrimSpace(r.file.Text)), "not valid JSON: the file ends too early")
}

// next is the kind of the next value: its first character, or 0 after an error.
func (r *reader) next() jsontext.Kind {
	if r.err != nil {
		return 0
	}
	kind := r.decoder.PeekKind()
	if kind == 0 {
		r.token()
	}
	return kind
}

func (r *reader) token() jsontext.Token {
	token, err := r.decoder.ReadToken()
	r.check(err)
	return token
}

// value returns the next value as it is written, without a copy.
func (r *reader) value() []byte {
	value, err := r.decoder.ReadValue()
	r.check(err)
	end := int(r.decoder.InputOffset())
	return r.file.Text[end-len(value) : end : end]
}

// expect reports whether the next value is of a kind, and fails otherwise.
func (r *reader) expect(kind jsontext.Kind, what, shape string) bool {
	if r.next() != kind {
		at := r.offset()
		if found := r.value(); r.err == nil {
			start := bytes.Fields(found[:min(len(found), 200)])
			r.failf(at, "%s must be %s, not %.40s", what, shape, bytes.Join(start, []byte(" ")))
		}
	}
	return r.err == nil
}

// text reads a string; null stands for an empty one.
func (r *reader) text(what string) string {
	if r.next() == 'n' {
		r.token()
	} else if r.expect('"', what, "a string") {
		if token := r.token(); r.err == nil {
			return token.String()
		}
	}
	return ""
}

// list calls item for each item of a list. item must read one value.
func (r *reader) list(what string, item func()) {
	if !r.expect('[', what, "a list") {
		return
	}
	for r.token(); r.next() != ']' && r.err == nil; {
		item()
	}
	r.token()
}

// object calls member for each key of an object. member must read one value.
func (r *reader) object(what string, member func(key string)) {
	if !r.expect('{', what, "an object") {
		return
	}
	for r.token(); r.next() != '}' && r.err == nil; {
		if key := r.token(); r.err == nil {
			member(key.String())
		}
	}
	r.token()
}
