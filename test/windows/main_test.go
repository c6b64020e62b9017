// These tests play the main scenarios on DSH's Windows build, with spaces and Chinese in every path.
// `make test-windows` runs them under Wine. They also run on other systems, which tells a fault of
// Windows from any other.
package windows_test

import (
	"log"
	"os"
	"strings"
	"testing"

	"dsh-tool-search/test/harness"
)

// TestMain moves the temporary folder, under which the harness makes its homes and workspaces.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "张三 的 files ")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	os.Setenv("TMP", dir)
	os.Setenv("TMPDIR", dir)
	m.Run()
}

const (
	sendMail = "mcp__mail__send_email"
	forecast = "mcp__weather__get_forecast"
)

// start boots a host that hides its two fixture tools, few as they are.
func start(t *testing.T, model string) *harness.Host {
	t.Helper()
	t.Parallel()
	host := harness.Start(t, harness.Options{Model: model, Config: `{"hideAbove": 0}`, Tools: []harness.Tool{
		{Name: sendMail, Description: "Send an email message to a recipient."},
		{Name: forecast, Description: "Get the weather forecast for a city. 查询天气预报。"},
	}})
	wantText(t, host.Home.Dir, "张三 的 files")
	wantText(t, host.Home.Workspace, "张三 的 files")
	return host
}

func wantText(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Fatalf("want %q in:\n%.3000s", part, got)
		}
	}
}
