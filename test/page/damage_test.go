package page_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "dsh-tool-search/test/harness"
)

// The host's page must stay whole whatever happens to our scripts.
func TestDamagedScripts(t *testing.T) {
	v := startVisit(t, Options{})
	folder := v.host.Home.ProfilePath("node_modules", "dsh-tool-search", "client")
	// replace gives a script new text, or with none removes it, for the length of a step.
	replace := func(t *testing.T, script, text string) {
		path := filepath.Join(folder, script)
		whole := read(t, path)
		t.Cleanup(func() { write(t, path, whole) })
		if err := os.Remove(path); err != nil {
			t.Fatal(err)
		}
		if text != "" {
			write(t, path, text)
		}
	}
	var errors []string
	waitForError := func(t *testing.T, want string) {
		Eventually(t, "an error about "+want, func() bool {
			errors = append(errors, v.TakeErrors()...)
			return slices.ContainsFunc(errors, func(e string) bool { return strings.Contains(e, want) })
		})
		errors = nil
	}

	v.step("a missing script leaves the conversation working", func(t *testing.T) {
		replace(t, "client.card.js", "")
		v.host.Model.ScriptNext(Call("tool_search", Row{"query": "send an email"}), Say("Found it."))
		v.Open(v.host)
		v.Send("Find the mail tool.")
		v.See("p", "Found it.")
		waitForError(t, "client.card.js")
	})

	part := func(script, body string) string {
		return `window.__ModuleLoader__.load({ id: 'dsh-tool-search', chunk: '` + script + `', factory: () => () => {` + body + `} })`
	}
	for _, c := range []struct{ name, script, text string }{
		{"a syntax error", "client.words.js", "window.("},
		{"a throw as its part is made", "client.tools.js", part("client.tools.js", "throw new Error('damaged')")},
	} {
		v.step(c.name+" leaves the host's settings working", func(t *testing.T) {
			replace(t, c.script, c.text)
			v.host.Restart()
			v.Reopen(v.host)
			v.OpenSettings()
			v.See("nav button", "Agent presets")
			waitForError(t, "its settings page and cards are off")
		})
	}

	v.step("a throw while drawing stays in our section", func(t *testing.T) {
		replace(t, "client.trial.js", part("client.trial.js", "return { Trial() { throw new Error('damaged') } }"))
		v.host.Restart()
		v.Reopen(v.host)
		v.OpenSettings()
		v.Click("nav button", "Tool Search")
		waitForError(t, "damaged")
		v.Click("nav button", "Agent presets")
		v.TakeErrors()
	})

	v.step("a missing entry script leaves the page working", func(t *testing.T) {
		replace(t, "client.js", "")
		v.host.Restart()
		v.Reopen(v.host)
		v.OpenSettings()
		v.See("nav button", "Agent presets")
	})
}

func write(t *testing.T, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}
