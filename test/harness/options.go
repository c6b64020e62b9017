package harness

import (
	"cmp"
	"os"
	"path/filepath"
)

// The two model routes. Flash takes new tools without losing the prompt cache, and Pro does not.
const (
	Flash = "deepseek-flash"
	Pro   = "deepseek-v4-pro"
)

// The real MCP servers.
const (
	Filesystem = "filesystem"
	Memory     = "memory"
	Everything = "everything"
)

// Options describe a host. The zero value is the headless profile on Flash, with the plugin.
type Options struct {
	// Home is the home to run in. Without one, Start makes it from Web and NoPlugin.
	Home     *Home
	Web      bool
	NoPlugin bool
	// Config is the plugin row's config, as a value or as JSON text. Only Start writes it.
	Config any

	Model string
	// CodeMode also turns approval and the sandbox off, so that programs need no bwrap.
	CodeMode bool
	// AutoCompact makes the host compact once a request passes about 80 KB.
	AutoCompact bool
	// Servers are the real MCP servers to connect.
	Servers []string
	// Tools and Sections are registered while the host boots.
	Tools    []Tool
	Sections []Section
	// Patch is applied after the harness's own rows, and Env after its own variables.
	Patch []Row
	Env   []string

	// Generation mounts rows/generations/<Generation>.mjs, which gives this host the traits of a later
	// one. The plugin and the driver start once that row has provided the service hostGeneration.
	Generation string
}

// A Row is one entry of a DSH patch file.
type Row map[string]any

// Insert returns the patch entry that adds a row. The name is a package or the path of a module.
func Insert(id, name string, config any) Row {
	return Row{"insert": []Row{{"id": id, "name": name, "config": asJSON(config)}}}
}

// Disable returns the patch entry that turns a row off.
func Disable(id string) Row { return Row{"id": id, "disabled": true} }

// Configure returns the patch entry that replaces a row's config.
func Configure(id string, config any) Row { return Row{"id": id, "config": asJSON(config)} }

// MemoryFile is where the memory server keeps its graph.
func (h *Home) MemoryFile() string { return filepath.Join(h.root, "memory.jsonl") }

// RowPath returns the name under which [Insert] loads a module of rows/.
func RowPath(file string) string { return "./harness-rows/" + file }

// copyRows puts the rows into the profile, since only modules there can import the host's packages.
func (h *Home) copyRows() {
	h.t.Helper()
	check(h.t, os.RemoveAll(h.ProfilePath(RowPath(""))))
	check(h.t, os.CopyFS(h.ProfilePath(RowPath("")), os.DirFS(Path(h.t, "test", "harness", "rows"))))
}

func (h *Host) patch(driverConfig Row) []Row {
	rows := []Row{
		Disable("session-telemetry-otel"),
		Disable("web-search-deepseek"),
		Disable("web-deepseek-api"),
		Disable("session-title-llm"),
		Disable("llm-pi-ai"),
		Disable("session-log-deepseek"),
		Disable("plugin-package-inventory-deepseek"),
		Disable("llm-deepseek-account"),
		Disable("web-fetch-http"),
		Configure("agent-default-model", Row{"provider": "deepseek-official", "model": cmp.Or(h.Options.Model, Flash)}),
		Insert("harness-driver", RowPath("driver.mjs"), driverConfig),
	}
	if h.Home.Profile == Web {
		rows = append(rows, h.webRows()...)
	} else {
		rows = append(rows, Disable("headless-runner"))
	}
	if h.Options.AutoCompact {
		rows = append(rows, Configure("compaction-basic", Row{"thresholdRatio": 0.02, "retainTokens": 50}))
	}
	for _, server := range h.Options.Servers {
		rows = append(rows, h.serverRow(server))
	}
	return append(append(rows, h.generationRows()...), h.Options.Patch...)
}

func (h *Host) generationRows() []Row {
	generation := cmp.Or(h.Options.Generation, os.Getenv("DSH_GENERATION"))
	if generation == "" {
		return nil
	}
	return []Row{
		Insert("host-generation", RowPath("generations/"+generation+".mjs"), nil),
		{"id": "harness-driver", "inject": []string{"hostGeneration"}},
		{"id": "tool-search", "inject": []string{"hostGeneration"}},
	}
}

func (h *Host) serverRow(server string) Row {
	return Insert("mcp-"+server, "@deepseek-ai/dsh-mcp-client", h.serverConfig(server))
}

func (h *Host) serverConfig(server string) Row {
	config := Row{
		"transport":          "stdio",
		"serverName":         server,
		"command":            filepath.Join(npmBinaries(h.t), "mcp-server-"+server),
		"failOnStartupError": true,
	}
	switch server {
	case Filesystem:
		config["args"] = []string{h.Home.Workspace}
	case Memory:
		config["env"] = Row{"MEMORY_FILE_PATH": h.Home.MemoryFile()}
	}
	return config
}

func (h *Host) env() []string {
	env := []string{"DEEPSEEK_API_KEY=scripted", "DEEPSEEK_BASE_URL=" + h.Model.URL}
	if h.Options.CodeMode {
		env = append(env, "DSH_TOOLS_MODE=ptc", "DSH_PERMISSION_MODE=danger-full-access")
	}
	return append(env, h.Options.Env...)
}
