package host_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "dsh-tool-search/test/harness"
)

const learning = `{"learn":true}`

// playTask calls a tool in a new session, after a load if it is hidden, and returns the session's first request.
func playTask(t *testing.T, host *Host, name string) *Request {
	t.Helper()
	agent := host.NewAgent()
	reach := Func(func(request *Request) Response {
		if request.Declares(name) {
			return showState
		}
		return load(name)
	})
	turn := agent.Run("A private matter.", reach, Call(name, `{"text":"a secret"}`))
	wantRan(t, turn.Results[1])
	// The report waits for the store.
	agent.Command("/tools")
	return turn.Requests[0]
}

// storedFiles returns the text of the plugin's files in the host's storage, by path.
func storedFiles(t *testing.T, home *Home) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(home.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.Contains(path, "tool_search_") {
			text, err := os.ReadFile(path)
			files[path] = string(text)
			return err
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestHabitsAreLearnedAndForgotten(t *testing.T) {
	host, _ := office(t, Options{Config: learning})
	wantDeclared(t, playTask(t, host, forecast))
	playTask(t, host, sendMail)
	wantDeclared(t, playTask(t, host, forecast))
	playTask(t, host, sendMail)
	host.Restart()
	wantDeclared(t, playTask(t, host, forecast), forecast, sendMail)
	for _, stored := range storedFiles(t, host.Home) {
		wantNoText(t, stored, "private", "secret", host.Home.Dir)
	}

	rejectDeclaring(host, sendMail, "bad schema: "+sendMail)
	agent := host.NewAgent()
	agent.Run("Go.")
	wantText(t, agent.Command("/tools").Text, forecast+": called in 3 of the last 6 sessions")
	wantDeclared(t, playTask(t, host, forecast), forecast)

	wantText(t, agent.Command("/tools forget get_forecast").Text, "Forgot "+forecast)
	wantDeclared(t, host.NewAgent().Run("Go.").Last())
	wantDeclared(t, agent.Run("The cycle keeps it.").Last(), forecast)
}

func TestABadStoreCostsNoTurn(t *testing.T) {
	host, _ := office(t, Options{Config: learning})
	playTask(t, host, forecast)
	spoil := func(spoiler func(path string) error) {
		host.Stop()
		for path := range storedFiles(t, host.Home) {
			if err := spoiler(path); err != nil {
				t.Fatal(err)
			}
		}
		host.Boot()
	}
	spoil(func(path string) error {
		return os.WriteFile(path, []byte(`{"version":1,"record":{"workspaces":[7`), 0o600)
	})
	wantDeclared(t, playTask(t, host, forecast))
	playTask(t, host, forecast)
	wantDeclared(t, playTask(t, host, forecast), forecast)

	// A folder in the file's place can't be written over, even by root.
	spoil(func(path string) error {
		return errors.Join(os.Remove(path), os.MkdirAll(filepath.Join(path, "blocked"), 0o700))
	})
	playTask(t, host, sendMail)
	wantOneLine(t, host, "were not saved")
}

// DSH's own runner exits as soon as its task is done.
func TestHeadlessRunsLearnRecoverAndExport(t *testing.T) {
	const readGraph, listFolders = "mcp__memory__read_graph", "mcp__filesystem__list_allowed_directories"
	t.Parallel()
	host := Start(t, Options{Servers: []string{Memory, Filesystem}, Config: `{"hideAbove":1000}`})
	host.NewAgent().Run("Meanwhile.", load(readGraph), Call(readGraph, nil))

	rejectDeclaring(host, listFolders, "bad schema: "+listFolders)
	host.Model.ScriptNext(load(readGraph, listFolders), Call(readGraph, nil), Say("All done."))
	wantText(t, host.RunHeadless("Go.", "DSH_TOOL_SEARCH_EXPORT=tools.json"), "All done.")
	exported, err := os.ReadFile(filepath.Join(host.Home.Workspace, "tools.json"))
	if err != nil {
		t.Fatal(err)
	}
	wantText(t, string(exported), `"bash"`, readGraph, `"hideAbove": 1000`)

	// The running host takes in the other's sessions when it next writes.
	agent := host.NewAgent()
	agent.Run("Go.")
	wantText(t, agent.Command("/tools export tools.json").Text, "already exists")
	wantDeclared(t, host.NewAgent().Run("Go.").Last(), readGraph)
}
