package windows_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "dsh-tool-search/test/harness"
)

func TestTheCommandLineSearchesAnExportedCatalog(t *testing.T) {
	host := start(t, Flash)
	agent := host.NewAgent()
	agent.Run("Go.")
	// Explorer's "Copy as path" adds the quotes.
	absolute := filepath.Join(t.TempDir(), "全部 工具.json")
	for typed, file := range map[string]string{
		"":                   filepath.Join(host.Home.Workspace, "tools.json"),
		"我的 工具.json":         filepath.Join(host.Home.Workspace, "我的 工具.json"),
		`"` + absolute + `"`: absolute,
	} {
		if result := agent.Command("/tools export " + typed); result.Kind != "success" {
			t.Fatalf("/tools export %s: %s", typed, result.Text)
		}
		wantText(t, host.Home.Plugin("exec", "dsh-tool-search", "search", "--catalog", file, "天气预报"), forecast)
	}
}

func TestAHeadlessRunExportsAndExits(t *testing.T) {
	host := start(t, Flash)
	host.RunHeadless("Go.", "DSH_TOOL_SEARCH_EXPORT=我的 工具.json")
	exported, err := os.ReadFile(filepath.Join(host.Home.Workspace, "我的 工具.json"))
	if err != nil {
		t.Fatal(err)
	}
	wantText(t, string(exported), `"read"`)
}

func TestTheCommandLineChecksSettings(t *testing.T) {
	t.Parallel()
	home := InstalledHome(t, Headless)
	home.WriteConfig(`{"alwaysVisible": ["天气_*"]}`)
	patch := home.ProfilePath("cordis.patch.yml")
	wantText(t, home.Plugin("exec", "dsh-tool-search", "check", patch), patch+": ok, sets alwaysVisible")

	home.WriteConfig(`{"maxResult": 3}`)
	check := home.PluginCommand("exec", "dsh-tool-search", "check", "-")
	check.Stdin = strings.NewReader(home.DumpConfig())
	out, err := check.CombinedOutput()
	if wantText(t, string(out), "did you mean maxResults?"); err == nil {
		t.Error("check succeeded on a misspelt key")
	}
}
