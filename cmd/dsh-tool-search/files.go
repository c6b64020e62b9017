package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/userfile/patchfile"
	"dsh-tool-search/internal/userfile/textfile"
	"dsh-tool-search/internal/userfile/toolfile"
)

// sessionFiles are the files that describe a session: its tools, and the plugin's settings.
type sessionFiles struct {
	catalogs []string
	settings string
}

func sessionFlags(flags *pflag.FlagSet) *sessionFiles {
	var files sessionFiles
	flags.StringArrayVar(&files.catalogs, "catalog", nil, "the tools: a `FILE` from /tools export, or JSON or JSON Lines with\n"+
		"{name, description, parameters}, servers with their tools, an MCP tools/list\n"+
		"reply, or an OpenAI- or Anthropic-style list; repeat it to join several files")
	flags.Lookup("catalog").DefValue = "" // The help would show [] as a default.
	flags.StringVar(&files.settings, "settings", "", "a patch `FILE` or config dump with the plugin's row; without it,\nan export's own settings or the defaults apply")
	return &files
}

func (f *sessionFiles) readStdin() bool { return f.onStdin() > 0 }

func (f *sessionFiles) onStdin() int {
	return len(slices.DeleteFunc(append([]string{f.settings}, f.catalogs...), func(path string) bool { return path != textfile.Stdin }))
}

// open reads the files, and starts the session that they describe.
func (f *sessionFiles) open() (*session, error) {
	switch {
	case len(f.catalogs) == 0 || slices.Contains(f.catalogs, ""):
		return nil, usagef("--catalog FILE is required")
	case f.onStdin() > 1:
		return nil, usagef("stdin can hold only one file")
	}
	chosen, err := readSettings(f.settings)
	if err != nil {
		return nil, err
	}
	definitions, exported, err := toolfile.ReadExport(f.catalogs...)
	if err != nil {
		return nil, err
	}
	tools := make([]*catalog.Tool, len(definitions))
	for i, definition := range definitions {
		if tools[i] = catalog.NewTool(definition); tools[i].Unusable {
			warnf("%.100s is past the limits of a definition; a model could find it by name, but not load it", definition.Name)
		}
	}
	exported.Settings = cmp.Or(chosen, exported.Settings)
	return newSession(tools, exported), nil
}

// readSettings returns nil for an empty path.
func readSettings(path string) (*config.Config, error) {
	if path == "" {
		return nil, nil
	}
	file, err := textfile.Read(path, maxPatchMegabytes)
	if err != nil {
		return nil, err
	}
	report := patchfile.Check(file.Text)
	for _, finding := range report.Findings {
		if finding.Fault {
			return nil, fmt.Errorf("%s: %s", placeOf(file, finding), finding.Message)
		}
		warnf("%s: %s", placeOf(file, finding), finding.Message)
	}
	if report.Settings == nil && len(report.Keys) > 0 {
		return nil, fmt.Errorf("%s: only DSH can compute these settings; leave out --settings, since /tools export holds those in force", file.Name)
	}
	return cmp.Or(report.Settings, defaultSettings()), nil
}

func defaultSettings() *config.Config {
	settings, _ := config.Parse(nil) // the defaults have no faults
	return &settings
}
