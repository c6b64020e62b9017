package protocol

import (
	"bytes"
	"encoding/json"
	"flag"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

var update = flag.Bool("update", false, "rewrite the answers in testdata/protocol")

// TestConversations plays each archive's "send" files to one sidecar. Each is
// followed by an "answer" file, indented to be read.
func TestConversations(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/protocol/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no conversations")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			want, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			got := converse(t, want)
			if *update {
				if err := os.WriteFile(path, txtar.Format(got), 0o644); err != nil {
					t.Fatal(err)
				}
				return
			}
			for i, file := range got.Files {
				if i >= len(want.Files) || !bytes.Equal(file.Data, want.Files[i].Data) {
					t.Fatalf("after %s\ngot %s\nRun with -update to accept it.", got.Files[i-1].Data, file.Data)
				}
			}
		})
	}
}

func converse(t *testing.T, script *txtar.Archive) *txtar.Archive {
	t.Helper()
	methods := newSidecar().methods()
	played := &txtar.Archive{Comment: script.Comment}
	for _, file := range script.Files {
		if !strings.HasPrefix(file.Name, "send") {
			continue
		}
		var out, indented bytes.Buffer
		if err := serve(newLineStream(bytes.NewReader(file.Data), &out, MaxMessageBytes), methods, io.Discard); err != nil {
			t.Fatal(err)
		}
		for line := range bytes.Lines(out.Bytes()) {
			if !bytes.Contains(line, []byte(`"method":"working"`)) {
				if err := json.Indent(&indented, line, "", " "); err != nil {
					t.Fatal(err)
				}
			}
		}
		played.Files = append(played.Files, file, txtar.File{Name: "answer", Data: indented.Bytes()})
	}
	return played
}
