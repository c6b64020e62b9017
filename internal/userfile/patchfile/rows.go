package patchfile

import (
	"encoding/json"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/names"
)

// The rows of plugin.yaml.
const (
	rowID         = "tool-search"
	rowName       = "dsh-tool-search"
	invariantID   = "tool-search-invariant"
	invariantName = "dsh-tool-search/invariant"
)

// olderPlugins took the same settings, so their rows get copied.
var olderPlugins = []string{"@deepseek-ai/dsh-tool-search", "dsh-tool-discovery"}

// row is one entry of a patch file or a dump.
type row struct {
	node     *yaml.Node
	fields   map[string]*yaml.Node
	id, name string
	// mounts is set for a row that adds a plugin; other rows change the row with their id.
	mounts bool
}

func newRow(node *yaml.Node, mounts bool) row {
	w := row{node: node, fields: map[string]*yaml.Node{}, mounts: mounts}
	for key, value := range members(node) {
		w.fields[key.Value] = value
	}
	w.id, _ = w.scalar("id").(string)
	w.name, _ = w.scalar("name").(string)
	return w
}

func (w row) scalar(key string) any {
	if node := w.fields[key]; node != nil {
		return scalar(node)
	}
	return nil
}

func (w row) disabled() bool { return w.scalar("disabled") == true }

// mountsByPath is how a checkout of the plugin is mounted.
func (w row) mountsByPath() bool {
	return w.mounts && names.Patterns{"./*", "../*", "/*", "file:*", `*:\*`}.Match(w.name)
}

// appendRows lists a list's rows, and those that they insert or group.
// It doesn't descend through an alias, so it ends on any input.
func (r *Report) appendRows(rows []row, list *yaml.Node, mounts bool) []row {
	for _, node := range list.Content {
		if resolve(node).Kind != yaml.MappingNode {
			r.faultf(node.Line, "a row must be a mapping, as in - id: %s", rowID)
			continue
		}
		w := newRow(resolve(node), mounts)
		if w.fields["insert"] == nil {
			rows = append(rows, w)
		}
		for i := 0; i+1 < len(node.Content); i += 2 {
			key, value := node.Content[i].Value, node.Content[i+1]
			if value.Kind == yaml.SequenceNode && (key == "insert" || key == "config" && w.scalar("group") == true) {
				rows = r.appendRows(rows, value, true)
			}
		}
	}
	return rows
}

func (r *Report) checkRows(list *yaml.Node, isDump bool) {
	ours := slices.DeleteFunc(r.appendRows(nil, list, isDump), func(w row) bool { return !r.identify(w) })
	switch {
	case len(ours) > 0 || r.Faults() > 0:
	case isDump:
		r.faultf(0, "this profile has no %s row; install the plugin with dsh plugin add", rowID)
	default:
		r.notef(0, "no row has the id %s", rowID)
	}
	var mounted, configured *yaml.Node
	for _, w := range ours {
		r.checkRowKeys(w)
		if w.disabled() {
			r.notef(w.fields["disabled"].Line, "the plugin is disabled")
		} else if w.mounts {
			if mounted != nil {
				r.faultf(w.node.Line, "the plugin is already mounted on line %d; change that row by its id instead of inserting another", mounted.Line)
			}
			mounted = w.node
		}
		if settings := w.fields["config"]; settings != nil {
			if configured != nil {
				r.notef(w.node.Line, "this row's config replaces the whole config of the row on line %d", configured.Line)
			}
			configured = w.node
			r.checkSettings(settings)
		}
	}
}

// identify reports whether a row is, or is meant to be, the plugin's, and finds what keeps it from applying.
func (r *Report) identify(w row) bool {
	switch {
	case w.id == invariantID:
		r.checkName(w, invariantName)
		return false
	case w.id == rowID:
		r.checkName(w, rowName)
		return !w.mounts || w.name == rowName || w.mountsByPath()
	case w.mounts && w.name == rowName:
		return true
	case w.mounts:
		if slices.Contains(olderPlugins, w.name) && !w.disabled() {
			r.faultf(w.node.Line, "%s is still mounted, and has tools of the same names; remove or disable it", w.name)
		}
		return false
	case w.name == rowName || resemblesRowID(w.id) || slices.Contains(olderPlugins, w.name) && w.fields["config"] != nil && !w.disabled():
		r.faultf(w.node.Line, "this row does not reach the plugin; give it id: %s and no name", rowID)
		return true
	}
	return false
}

// resemblesRowID allows no typing slips, since DSH has rows such as tool-fs-search.
func resemblesRowID(id string) bool {
	bare := strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(id))
	return strings.TrimPrefix(bare, "dsh") == "toolsearch"
}

func (r *Report) checkName(w row, want string) {
	switch {
	case w.name == "" || w.name == want || w.mountsByPath():
	case w.mounts:
		r.faultf(w.fields["name"].Line, "the id %s belongs to %.80q here, not to %s; remove that plugin", w.id, w.name, want)
	default:
		r.faultf(w.fields["name"].Line, "DSH skips this row, because its name is %.80q and not %s; delete the name", w.name, want)
	}
}

// checkRowKeys finds settings that DSH would keep on the row and never pass on.
func (r *Report) checkRowKeys(w row) {
	var settings map[string]any
	_ = json.Unmarshal(config.Defaults(), &settings) // the defaults are an object
	for key := range members(w.node) {
		if _, isSetting := settings[key.Value]; isSetting {
			r.faultf(key.Line, "%s has no effect on the row itself; indent it under config:", key.Value)
		} else if near := names.Nearest(key.Value, []string{"config", "disabled"}, 1); len(near) > 0 && near[0] != key.Value {
			r.faultf(key.Line, "DSH ignores the key %.80q; did you mean %s?", key.Value, near[0])
		}
	}
}
