// Package patchfile checks the plugin's row in a DSH patch file or config dump,
// reading the YAML as the host does.
package patchfile

import (
	"encoding/json"
	"fmt"
	"slices"

	"gopkg.in/yaml.v3"

	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/text"
)

// Finding is one thing that the user should know about a file.
type Finding struct {
	// Line counts from 1. It is 0 for the file as a whole.
	Line int
	// Fault is set when DSH would not do what the file says. Other findings are notes.
	Fault   bool
	Message string
}

// Report is the outcome of a check.
type Report struct {
	// Findings are in the order of their lines.
	Findings []Finding
	// Keys are the settings that the file leaves in force. All others have their defaults.
	Keys []string
	// Settings are those in force. They are nil where the file has no config, or where only DSH can compute it.
	Settings *config.Config

	expansion int
}

// Faults counts the findings that are faults.
func (r *Report) Faults() int {
	faults := 0
	for _, finding := range r.Findings {
		if finding.Fault {
			faults++
		}
	}
	return faults
}

func (r *Report) faultf(line int, format string, args ...any) {
	r.Findings = append(r.Findings, Finding{line, true, fmt.Sprintf(format, args...)})
}

func (r *Report) notef(line int, format string, args ...any) {
	r.Findings = append(r.Findings, Finding{line, false, fmt.Sprintf(format, args...)})
}

// Check reads a patch file, or the output of dsh --dump-config.
func Check(source []byte) Report {
	var report Report
	if list := report.parse(report.takeHostWarnings(source)); list != nil {
		report.checkRows(list, isDump(source, list))
	}
	slices.SortStableFunc(report.Findings, func(a, b Finding) int { return a.Line - b.Line })
	return report
}

// isDump also asks that every row has a name, since a person's comment may look like a dump's heading.
func isDump(source []byte, list *yaml.Node) bool {
	return dumpHeading().Match(source) && !slices.ContainsFunc(list.Content, func(node *yaml.Node) bool { return newRow(node, true).name == "" })
}

// checkSettings validates a row's config with the schema that the plugin loads it with.
func (r *Report) checkSettings(node *yaml.Node) {
	r.Keys, r.Settings = nil, nil
	decoder := decoder{places: map[string]place{}, expansion: r.expansion}
	raw, err := json.Marshal(decoder.value(node, node.Line, nil))
	r.expansion = decoder.expansion
	if err != nil || decoder.overflowed {
		r.faultf(node.Line, "config is too large or too deeply nested; look for an alias that refers to itself")
		return
	}
	for _, line := range decoder.expressions {
		r.notef(line, "DSH computes this !!js value at start-up, so it was not checked")
	}
	settings, faults := config.Parse(raw)
	for _, fault := range faults {
		if at := decoder.placeOf(fault.Path); !at.computed {
			r.faultf(at.line, "%s", fault.In(text.Locale(settings.Locale)))
		}
	}
	if len(decoder.expressions) == 0 {
		r.Settings = &settings
	}
	for key := range members(node) {
		r.Keys = append(r.Keys, key.Value)
	}
}
