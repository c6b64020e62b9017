package host_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "dsh-tool-search/test/harness"
)

// resumeSaved opens the version 1 fixture, after the replacements given as old and new pairs.
func resumeSaved(t *testing.T, replacements ...string) (*Host, *Agent) {
	t.Helper()
	t.Parallel()
	saved, err := os.ReadFile(Path(t, "testdata", "sessions", "selection-v1.jsonl"))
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
		Model: Pro, Tools: officeTools(), Config: `{"initialToolsEnabled":false}`,
		Patch: []Row{Configure("session-persistence-jsonl", Row{"root": root, "compression": "none"})},
	})
	agent := host.Agent(header.ID)
	agent.Resume()
	return host, agent
}

func TestASessionSavedWithVersion1Opens(t *testing.T) {
	host, agent := resumeSaved(t)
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
			host, agent := resumeSaved(t, record, spoiled)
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
