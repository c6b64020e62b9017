package page_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	. "dsh-tool-search/test/harness"
)

func TestToolsCommand(t *testing.T) {
	t.Parallel()
	host := Start(t, Options{Tools: officeTools(), Config: `{"hideAbove": 0, "budgets": {"maxActiveTools": 4, "maxLoadBatch": 2}}`})
	agent := host.NewAgent()
	turn := agent.Run("Load.", load(sendMail, forecast))
	host.Drop(forecast)
	visible := len(turn.Requests[0].Tools) - len([]string{"tool_search", "tool_list", "tool_load"})
	wantText(t, agent.Command("/tools").Text,
		fmt.Sprintf("%d tools: %d visible, 1 loaded, 3 hidden", visible+4, visible), "bash, ",
		"Loaded (1)\n  "+sendMail, "Dropped by the host (1)\n  "+forecast, "mail (1): read_inbox",
		"maxActiveTools: 1 of 4 used", "maxLoadBatch: 2")
	wantText(t, host.NewAgent().Command("/tools").Text, "0 loaded, 4 hidden")
	if text := agent.Run("Go on.").Last().Text(); strings.Contains(text, "1 loaded") {
		t.Errorf("the model read the report:\n%s", text)
	}

	host.Register(Tool{Name: "tool_search", Description: "Another plugin's."})
	wantText(t, host.NewAgent().Command("/tools").Text, "Fault: another plugin already has a tool named tool_search", "Tool search is off")

	host.Home.RemoveSidecar()
	host.KillSidecar()
	outage := agent.Command("/tools")
	wantText(t, outage.Kind+" "+outage.Text, "error Fault: the sidecar binary", "is missing", "keeps the tools that it has")
}

func TestToolsCommandTellsABreachWithoutTheCompanion(t *testing.T) {
	t.Parallel()
	saved := read(t, Path(t, "testdata", "sessions", "selection-v1.jsonl"))
	id, root := gjson.Get(saved, "id").Str, t.TempDir()
	folder := filepath.Join(root, "--tmp--", id)
	damaged := strings.Replace(saved, `"version":1,"query":""`, `"version":1,"query":7`, 1)
	if os.MkdirAll(folder, 0o755) != nil || os.WriteFile(filepath.Join(folder, "session.v4.jsonl"), []byte(damaged), 0o644) != nil {
		t.Fatal("can't write the session")
	}
	host := Start(t, Options{Tools: officeTools(), Patch: []Row{
		Disable("tool-search-invariant"), Configure("session-persistence-jsonl", Row{"root": root, "compression": "none"}),
	}})
	agent := host.Agent(id)
	agent.Resume()
	for range 2 {
		wantText(t, agent.Command("/tools").Text, "Fault: the selection record at event", "is damaged", " loaded, ")
	}
}

func TestToolsCommandFollowsASwitchOfModel(t *testing.T) {
	t.Parallel()
	host := Start(t, Options{Web: true, Model: Pro, Tools: officeTools()})
	agent := host.NewSession("standard")
	agent.Run(strings.Repeat("A long conversation. ", 600), load(sendMail))
	wantText(t, agent.Command("/tools").Text, sendMail+" (inline)")
	host.Call("session/selectModel", Row{"request": Row{"sessionId": agent.ID, "provider": "deepseek-official", "model": Flash}})
	if report := agent.Command("/tools").Text; strings.Contains(report, "inline") || !agent.Run("Go on.").Last().Declares(sendMail) {
		t.Error(report)
	}
}
