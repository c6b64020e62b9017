package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"unicode"
)

// output is buffered stdout. It keeps its first write error for Flush to return.
type output struct{ *bufio.Writer }

func (o output) printf(format string, args ...any) { _, _ = fmt.Fprintf(o, format, args...) }

// linef prints one line that may hold text from a file.
func (o output) linef(format string, args ...any) {
	o.printf("%s\n", plain(fmt.Sprintf(format, args...)))
}

func warnf(format string, args ...any) {
	fmt.Fprintf(os.Stderr, "%s: %s\n", program, plain(fmt.Sprintf(format, args...)))
}

// plain keeps a tool's text from breaking a line or steering the terminal.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return ' '
		}
		return r
	}, text)
}
