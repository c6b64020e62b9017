package host_test

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "dsh-tool-search/test/harness"
)

const bareStart = `{"initialToolsEnabled":false}`

// resumeSaved opens a saved session, after the replacements given as old and new pairs.
func resumeSaved(t *testing.T, fixture, config string, replacements ...string) (*Host, *Agent) {
	t.Helper()
	t.Parallel()
	saved, err := os.ReadFile(Path(t, "testdata", "sessions", fixture))
	var header struct{ ID string }
	if err != nil || json.NewDecoder(strings.NewReader(string(saved))).Decode(&header) != nil {
		t.Fatal("can't read the fixture", err)
	}
	root := t.TempDir()
	folder := filepath.Join(root, "--tmp--", header.ID)
	log := strings.NewReplacer(replacements...).Replace(string(saved))
	if os.MkdirAll(folder, 0o755) != nil || os.WriteFile(filepath.Join(folder, "session.v4.jsonl"), []byte(log), 0o644) != nil {
		t.Fatal("can't write the session")
	}
	host := Start(t, Options{
		Model: Pro, Tools: officeTools(), Config: config,
		Patch: []Row{Configure("session-persistence-jsonl", Row{"root": root, "compression": "none"})},
	})
	agent := host.Agent(header.ID)
	agent.Resume()
	return host, agent
}

func TestASessionSavedWithVersion1Opens(t *testing.T) {
	host, agent := resumeSaved(t, "selection-v1.jsonl", bareStart)
	turn := agent.Run("Go on.", Call(forecast, nil), callThrough(sendMail, nil), showState, Call(readMail, nil))
	wantDeclared(t, turn.Requests[0], forecast)
	wantNames(t, "runs", host.Ran(), forecast, sendMail)
	wantText(t, turn.Results[2].Text, "selected (2): "+sendMail+", "+forecast, "inline (1): "+sendMail)
	wantText(t, turn.Requests[0].Tool("tool_search").Description, "Query: a few words for one capability")
	wantNoText(t, host.Stderr(), "selection record")
}

func TestAVoidRecordIsReportedAndStopsNothing(t *testing.T) {
	const record = `"version":1,"query":"","added":[{"name":"` + sendMail
	for want, spoiled := range map[string]string{
		"is damaged":              strings.Replace(record, `"query":""`, `"query":7`, 1),
		"is from a newer version": strings.Replace(record, `"version":1`, `"version":2`, 1),
	} {
		t.Run(want, func(t *testing.T) {
			host, agent := resumeSaved(t, "selection-v1.jsonl", bareStart, record, spoiled)
			host.WaitStderr(want)
			turn := agent.Run("Go on.", callThrough(sendMail, nil), load(sendMail), callThrough(sendMail, nil), Call(forecast, nil))
			wantError(t, turn.Results[0], "TOOL_NOT_LOADED")
			wantNames(t, "runs", host.Ran(), sendMail, forecast)
			if strings.Count(host.Stderr(), want) != 1 {
				t.Fatal(host.Stderr())
			}
		})
	}
}

func TestASessionSavedWithNotesOpens(t *testing.T) {
	host, agent := resumeSaved(t, "note-v1.jsonl", bareStart)
	turn := agent.Run("Go on.", Call(forecast, nil), callThrough(sendMail, nil).And("tool_call", Row{"name": readMail}), showState)
	wantDeclared(t, turn.Requests[0], forecast)
	wantNames(t, "runs", host.Ran(), forecast, sendMail, readMail)
	wantText(t, turn.Results[3].Text, "selected (3)", "inline (2)")
	if notes := strings.Count(turn.Last().Text(), "<tool-search>"); notes != 3 {
		t.Errorf("the session was saved with 3 notes and now has %d", notes)
	}
	wantNoText(t, host.Stderr(), "record")
}

func TestAStoreSavedWithVersion1Opens(t *testing.T) {
	const savedKey = "bfc80d76fa2bd913"
	host, _ := office(t, Options{Config: learning})
	host.Stop()
	// A workspace is stored under a digest of its path, in the shard of the digest's first digit.
	key := fmt.Sprintf("%x", sha256.Sum256([]byte(host.Home.Workspace)))[:len(savedKey)]
	for fixture, domain := range map[string]string{"habits-v1.json": "habits_" + key[:1], "usage-v1.json": "usage"} {
		saved, err := os.ReadFile(Path(t, "testdata", "store", fixture))
		record := strings.NewReplacer(savedKey, key, "2027-01-04", time.Now().Format(time.DateOnly)).Replace(string(saved))
		folder := filepath.Join(host.Home.Dir, "storages", "tool_search_"+domain, "records")
		if err := errors.Join(err, os.MkdirAll(folder, 0o700), os.WriteFile(filepath.Join(folder, "all.json"), []byte(record), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	host.Boot()
	wantDeclared(t, playTask(t, host, forecast), forecast)
	wantText(t, fmt.Sprint(storedFiles(t, host.Home)), `"`+forecast+`": 3`, `"`+sendMail+`": 1`)
}
