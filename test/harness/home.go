package harness

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const packageName = "dsh-tool-search"

// The profiles that a Home can hold.
const (
	Headless = "headless"
	Web      = "web"
)

// A Home is a scratch DSH_HOME with one profile, and a workspace for its agents.
type Home struct {
	Dir       string
	Workspace string
	Profile   string

	t    T
	root string
}

// Tarball returns the package under test: DSH_PACKAGE, or the checkout packed for this platform.
func Tarball(t T) string {
	t.Helper()
	if path := os.Getenv("DSH_PACKAGE"); path != "" {
		return path
	}
	pack := exec.Command("go", "run", "./packaging", "local", scratchPath(t, "dist"))
	pack.Dir = Path(t)
	path, err := once("tarball", func() (string, error) { return output(pack) })
	check(t, err)
	return strings.TrimSpace(path)
}

// EmptyHome returns a home without the plugin.
func EmptyHome(t T, profile string) *Home {
	t.Helper()
	dir, err := scratch()
	check(t, err)
	root, err := os.MkdirTemp(dir, "home-")
	check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(root) })
	home := homeAt(t, root, profile)
	check(t, os.Mkdir(home.Workspace, 0o755))
	check(t, os.MkdirAll(home.ProfilePath(), 0o755))
	return home
}

// InstalledHome returns a copy of a home into which `dsh plugin add` has put the Tarball.
func InstalledHome(t T, profile string) *Home {
	t.Helper()
	// A template lies as deep as its copies, because pnpm notes the tarball by a relative path.
	template := homeAt(t, scratchPath(t, "template-"+profile), profile)
	add := template.PluginCommand("add", Tarball(t))
	_, err := once("template "+profile, func() (string, error) { return output(add) })
	check(t, err)
	home := EmptyHome(t, profile)
	check(t, os.CopyFS(home.Dir, os.DirFS(template.Dir)))
	return home
}

func homeAt(t T, root, profile string) *Home {
	return &Home{
		Dir:       filepath.Join(root, "dsh"),
		Workspace: filepath.Join(root, "workspace"),
		Profile:   profile,
		t:         t,
		root:      root,
	}
}

// Install adds the Tarball to the profile.
func (h *Home) Install() {
	h.t.Helper()
	h.Plugin("add", Tarball(h.t))
}

// Uninstall removes the plugin from the profile.
func (h *Home) Uninstall() {
	h.t.Helper()
	h.Plugin("remove", packageName)
}

// Plugin runs `dsh plugin` on the profile and returns what it printed.
func (h *Home) Plugin(args ...string) string {
	h.t.Helper()
	out, err := output(h.PluginCommand(args...))
	check(h.t, err)
	return out
}

// DumpConfig returns what `dsh --dump-config` prints for the profile.
func (h *Home) DumpConfig() string {
	h.t.Helper()
	out, err := output(h.command("--profile", h.Profile, "--dump-config"))
	check(h.t, err)
	return out
}

// PluginCommand returns `dsh plugin` on the profile, yet to be run. It keeps the caller's environment,
// which a git install needs for Go.
func (h *Home) PluginCommand(args ...string) *exec.Cmd {
	cmd := h.command(append([]string{"plugin", "--profile", h.Profile}, args...)...)
	cmd.Env = append(append(os.Environ(), cmd.Env...),
		"HOME="+os.Getenv("HOME"),
		"npm_config_store_dir="+h.pnpmStore(),
		"npm_config_cache_dir="+scratchPath(h.t, "pnpm-cache"),
		"npm_config_update_notifier=false")
	return cmd
}

// command gives dsh nothing of the caller's environment but PATH: no real key, proxy or skills.
func (h *Home) command(args ...string) *exec.Cmd {
	cmd := exec.Command(hostBinary(h.t), args...)
	cmd.Env = []string{
		"PATH=" + npmBinaries(h.t) + string(os.PathListSeparator) + os.Getenv("PATH"),
		"HOME=" + h.root,
		"DSH_HOME=" + h.Dir,
		"DSH_TELEMETRY_DISABLED=1",
	}
	cmd.Env = append(cmd.Env, systemEnv(h.root)...)
	return cmd
}

// ProfilePath returns the path of a file in the profile's folder.
func (h *Home) ProfilePath(elem ...string) string {
	return filepath.Join(h.Dir, "profiles", h.Profile, filepath.Join(elem...))
}

// WriteConfig sets the plugin row's config in the profile's own patch file, as a user would.
func (h *Home) WriteConfig(config any) {
	h.t.Helper()
	h.writeJSON(h.ProfilePath("cordis.patch.yml"), []Row{{"id": "tool-search", "config": asJSON(config)}})
}

// SidecarPath returns where this home's sidecar for this platform is installed.
func (h *Home) SidecarPath() string {
	h.t.Helper()
	ask := exec.Command("node", "-p", "`${process.platform}-${process.arch}`")
	platform, err := once("platform", func() (string, error) { return output(ask) })
	check(h.t, err)
	return h.ProfilePath("node_modules", packageName, "bin", strings.TrimSpace(platform), packageName)
}

// RemoveSidecar takes the sidecar out of this home alone. It returns the path that the real one
// was moved to, for a stand-in to run.
func (h *Home) RemoveSidecar() string {
	h.t.Helper()
	aside := h.SidecarPath() + ".real"
	if _, err := os.Stat(aside); err == nil {
		check(h.t, os.RemoveAll(h.SidecarPath()))
	} else {
		check(h.t, os.Rename(h.SidecarPath(), aside))
	}
	return aside
}

// ReplaceSidecar puts a shell script in the sidecar's place. It finds the real one at "$0.real".
func (h *Home) ReplaceSidecar(script string) {
	h.t.Helper()
	h.RemoveSidecar()
	check(h.t, os.WriteFile(h.SidecarPath(), []byte("#!/bin/sh\n"+script+"\n"), 0o755))
}

// RestoreSidecar undoes RemoveSidecar and ReplaceSidecar.
func (h *Home) RestoreSidecar() {
	h.t.Helper()
	check(h.t, os.Rename(h.SidecarPath()+".real", h.SidecarPath()))
}

func (h *Home) writeJSON(path string, value any) {
	h.t.Helper()
	data, err := json.Marshal(value)
	check(h.t, err)
	check(h.t, os.WriteFile(path, data, 0o644))
}

// asJSON lets a caller write a value as JSON text, and leave an empty object out.
func asJSON(value any) any {
	switch value := value.(type) {
	case nil:
		return struct{}{}
	case string:
		return json.RawMessage(value)
	default:
		return value
	}
}
