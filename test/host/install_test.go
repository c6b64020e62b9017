package host_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"dsh-tool-search/internal/protocol"
	"dsh-tool-search/test/harness"
)

func TestInstallFromTarball(t *testing.T) {
	t.Parallel()
	home := harness.EmptyHome(t, harness.Headless)
	home.Install()
	config := home.DumpConfig()
	for _, row := range []string{"id: tool-search\n", "id: tool-search-invariant\n"} {
		if !strings.Contains(config, row) {
			t.Errorf("--dump-config lacks %q", row)
		}
	}
	stopsWithItsChildren(t, installedPluginWorks(t, home))

	home.Uninstall()
	if strings.Contains(home.DumpConfig(), "dsh-tool-search") {
		t.Error("--dump-config still names the plugin after its removal")
	}
}

func TestInstallFromGit(t *testing.T) {
	t.Parallel()
	home := harness.EmptyHome(t, harness.Headless)
	source := gitSnapshot(t)
	home.Plugin("add", "--allow-build=dsh-tool-search@"+source, source)

	binaries, err := filepath.Glob(home.ProfilePath("node_modules", "dsh-tool-search", "bin", "*", "*"))
	if want := []string{home.SidecarPath()}; err != nil || !slices.Equal(binaries, want) {
		t.Errorf("built %v, want %v (error: %v)", binaries, want, err)
	}
	stopsWithItsChildren(t, installedPluginWorks(t, home))
}

// A folder is linked and not copied, so it finds the host's modules only through the peers that it declares.
func TestInstallFromFolder(t *testing.T) {
	t.Parallel()
	unpacked := t.TempDir()
	if out, err := exec.Command("tar", "-xzf", harness.Tarball(t), "-C", unpacked).CombinedOutput(); err != nil {
		t.Fatalf("unpacking the tarball: %v\n%s", err, out)
	}
	home := harness.EmptyHome(t, harness.Headless)
	home.Plugin("add", filepath.Join(unpacked, "package"))
	installedPluginWorks(t, home)
}

func TestInstallGivesTheCommandLine(t *testing.T) {
	t.Parallel()
	home := harness.InstalledHome(t, harness.Headless)
	run := func(input string, args ...string) (string, int) {
		cmd := exec.Command(home.ProfilePath("node_modules", ".bin", "dsh-tool-search"), args...)
		cmd.Stdin = strings.NewReader(input)
		out, _ := cmd.CombinedOutput()
		return string(out), cmd.ProcessState.ExitCode()
	}

	if out, status := run("", "version"); status != 0 || !strings.Contains(out, protocol.Version) {
		t.Errorf("version: status %d: %s", status, out)
	}
	if out, status := run(home.DumpConfig(), "check", "-"); status != 0 {
		t.Errorf("check of the host's dump: status %d: %s", status, out)
	}
	home.WriteConfig(`{"maxResult": 3}`)
	if out, status := run(home.DumpConfig(), "check", "-"); status != 1 || !strings.Contains(out, "maxResults") {
		t.Errorf("check of a misspelt key: status %d: %s", status, out)
	}
	home.RemoveSidecar()
	if out, status := run("", "version"); status != 1 || !strings.Contains(out, home.SidecarPath()) {
		t.Errorf("without the binary: status %d: %s", status, out)
	}
}

// installedPluginWorks finds a real server's tool by search, and runs it.
func installedPluginWorks(t *testing.T, home *harness.Home) *harness.Host {
	t.Helper()
	const tool = "mcp__memory__create_entities"
	host := harness.Start(t, harness.Options{Home: home, Servers: []string{harness.Memory, harness.Filesystem, harness.Everything}})
	turn := host.NewAgent().Run("Remember that Oslo is a city.",
		harness.Call("tool_search", `{"query": "add entities to the knowledge graph"}`),
		harness.Call(tool, `{"entities": [{"name": "Oslo", "entityType": "city", "observations": []}]}`),
		harness.Say("Noted."))

	if first := turn.Requests[0]; first.Declares(tool) || !first.Declares("tool_search") {
		t.Errorf("the first request declares %v", first.ToolNames())
	}
	if !turn.Requests[1].Declares(tool) {
		t.Errorf("the search did not load %s: %s", tool, turn.Results[0].Text)
	}
	if graph, err := os.ReadFile(home.MemoryFile()); !strings.Contains(string(graph), `"Oslo"`) {
		t.Errorf("the server's file holds %q (error: %v) after the result %q", graph, err, turn.Results[1].Text)
	}
	if strings.Contains(host.Stderr(), "did not activate") {
		t.Errorf("a row failed:\n%s", host.Stderr())
	}
	return host
}

func stopsWithItsChildren(t *testing.T, host *harness.Host) {
	t.Helper()
	sidecar, children := host.SidecarPID(), host.Children()
	host.Stop()
	if harness.Alive(sidecar) {
		t.Error("the sidecar outlived the host")
	}
	harness.WaitGone(t, children...)
}

// gitSnapshot commits the checkout as it stands to a new repository, and returns its URL and commit.
func gitSnapshot(t *testing.T) string {
	t.Helper()
	repository := t.TempDir()
	git := func(args ...string) string {
		cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@localhost"}, args...)...)
		cmd.Dir = harness.Path(t)
		cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_DIR="+repository, "GIT_WORK_TREE="+cmd.Dir)
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", cmd, err, out)
		}
		return strings.TrimSpace(string(out))
	}
	git("init")
	git("add", ".")
	git("commit", "--message=Snapshot")
	return "git+file://" + repository + "#" + git("rev-parse", "HEAD")
}
