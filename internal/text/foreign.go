package text

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// JSON writes a plain value on one line, with <, > and & left as they are.
func JSON(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // Only a programming error passes a value that JSON can't hold.
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// OneLine turns each run of spaces, line breaks and control characters into one space.
func OneLine(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// Name writes a tool's or a server's name as one word. One with a space or a line break in it is quoted, so that it can't pass for more.
func Name(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) }) {
		return strconv.Quote(name)
	}
	return name
}

// Names joins as many whole names as fit in room bytes, and counts the rest.
func Names(names []string, room int) string {
	var shown []string
	for _, name := range names {
		name = Name(name)
		if room -= len(name) + len(", "); room < 0 {
			return strings.Join(append(shown, fmt.Sprintf("… (+%d)", len(names)-len(shown))), ", ")
		}
		shown = append(shown, name)
	}
	return strings.Join(shown, ", ")
}

// Digest is eight characters that change whenever s does.
func Digest(s string) string {
	sum := sha256.Sum256([]byte(s))
	return hex.EncodeToString(sum[:4])
}

// Clip cuts s to at most limit bytes, between characters, and marks the cut.
func Clip(s string, limit int) string {
	const mark = "…"
	if len(s) <= limit {
		return s
	}
	if limit < len(mark) {
		return ""
	}
	return strings.ToValidUTF8(s[:limit-len(mark)], "") + mark
}
