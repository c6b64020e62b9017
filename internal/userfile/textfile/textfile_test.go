package textfile

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func save(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestEncodingsReadAlike(t *testing.T) {
	const want = "天气 café 🙂\r\n"
	for _, saved := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		content, err := saved.NewEncoder().String(want)
		if err != nil {
			t.Fatal(err)
		}
		if file, err := Read(save(t, content), 1); err != nil || string(file.Text) != want {
			t.Errorf("%v: got %q, %v", saved, file.Text, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for path, want := range map[string]string{
		save(t, "one\ncaf\xe9"):               ":2:4: this is not UTF-8",
		save(t, "one\rtwo\r\ncaf\xe9"):        ":3:4: this is not UTF-8",
		save(t, strings.Repeat("x", 1<<20+1)): ": larger than the limit of 1 MB",
		filepath.Join(t.TempDir(), "absent"):  ": ",
		t.TempDir():                           ": ",
	} {
		if _, err := Read(path, 1); err == nil || !strings.HasPrefix(err.Error(), path+want) {
			t.Errorf("got %v, want %s", err, path+want)
		}
	}
}

func TestLineEndsReadAlike(t *testing.T) {
	want := []string{"one", "", "long", "last"}
	for _, end := range []string{"\n", "\r\n", "\r"} {
		for _, tail := range []string{"", end} {
			var got []string
			stream := strings.NewReader(strings.Join([]string{"one", "", "longer", "last"}, end) + tail)
			err := EachLine(iotest.OneByteReader(stream), 4, func(line string) { got = append(got, line) })
			if err != nil || !slices.Equal(got, want) {
				t.Errorf("with %q: got %q, %v", end, got, err)
			}
		}
	}
}
