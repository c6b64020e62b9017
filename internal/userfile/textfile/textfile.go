// Package textfile reads a user's file as UTF-8, however their editor or shell saved it.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// File is the whole text of a file.
type File struct {
	// Name is the file's name in messages.
	Name string
	Text []byte
}

// Name returns what messages call the file at path.
func Name(path string) string {
	if path == Stdin {
		return "stdin"
	}
	return path
}

// decode turns UTF-16 into UTF-8 and drops a byte-order mark.
func decode(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Read reads a file of at most limit megabytes.
func Read(path string, limit int64) (File, error) {
	name := Name(path)
	text, err := readAll(path, limit)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err // the message has the path already
	}
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", name, err)
	}
	replaceBareReturns(text)
	file := File{name, text}
	if !utf8.Valid(text) {
		return File{}, file.Errorf(firstInvalid(text), "this is not UTF-8 text; save the file as UTF-8")
	}
	return file, nil
}

func readAll(path string, limit int64) ([]byte, error) {
	source := os.Stdin
	if path != Stdin {
		var err error
		if source, err = os.Open(path); err != nil {
			return nil, err
		}
		defer func() { _ = source.Close() }()
	}
	limited := &io.LimitedReader{R: source, N: limit<<20 + 1}
	text, err := io.ReadAll(decode(limited))
	if limited.N == 0 {
		return nil, fmt.Errorf("larger than the limit of %d MB", limit)
	}
	return text, err
}

// replaceBareReturns makes every line end in \n, so that readers need to count nothing else.
func replaceBareReturns(text []byte) {
	for at := bytes.IndexByte(text, '\r'); at >= 0; at = bytes.IndexByte(text, '\r') {
		if !bytes.HasPrefix(text[at:], []byte("\r\n")) {
			text[at] = '\n'
		}
		text = text[at+1:]
	}
}

func firstInvalid(text []byte) int {
	at := 0
	for at < len(text) {
		r, size := utf8.DecodeRune(text[at:])
		if r == utf8.RuneError && size == 1 {
			break
		}
		at += size
	}
	return at
}

// Line returns the line, from 1, that holds the byte at offset.
func (f File) Line(offset int) int {
	return 1 + bytes.Count(f.Text[:min(offset, len(f.Text))], []byte("\n"))
}

// Errorf returns an error that names the file, and the line and column of the byte at offset.
func (f File) Errorf(offset int, format string, args ...any) error {
	before := f.Text[:min(offset, len(f.Text))]
	column := 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	return fmt.Errorf("%s:%d:%d: %s", f.Name, f.Line(offset), column, fmt.Sprintf(format, args...))
}
