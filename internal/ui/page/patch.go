package page

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"dsh-tool-search/internal/text"
	"dsh-tool-search/internal/userfile/patchfile"
)

// expressionKey is how the host holds a `!!js` expression: as an object with this one key.
const expressionKey = "__jsExpr"

// Patched is the row as the user wrote it. A draft without changes needs none of it.
type Patched struct {
	// Written is the row's config before its expressions were evaluated.
	Written json.RawMessage `json:"written"`
	// File is the text of the profile's patch file.
	File string `json:"file"`
}

// Patch is what a save does to the row's config. With faults, it is nothing.
type Patch struct {
	Edits  []Edit  `json:"edits"`
	Faults []Fault `json:"faults"`
}

// Edit changes one value, and leaves those beside it as they were written.
type Edit struct {
	// Path holds the keys that lead to it. It is empty for the whole config.
	Path []string `json:"path"`
	// Value is nil to remove it.
	Value any `json:"value,omitempty"`

	replacesExpression bool
}

// Patch validates the draft and says how to save it. warned are the warnings that the user has seen.
func (d Draft) Patch(warned []string) Patch {
	r := d.read()
	patch := Patch{Edits: []Edit{}, Faults: r.faults}
	if r.unapplied != "" {
		patch.Faults = append(patch.Faults, Fault{Text: r.unapplied})
	}
	for _, warning := range d.warnings(r) {
		if !slices.Contains(warned, warning) {
			patch.Faults = append(patch.Faults, Fault{Text: warning})
		}
	}
	if len(patch.Faults) == 0 {
		patch.Edits = append(patch.Edits, d.edits(r)...)
	}
	return patch
}

// warnings say what a save would take out of the user's file.
func (p Patched) warnings(r *reading) []string {
	warnings, edits := []string{}, p.edits(r)
	if len(edits) == 0 || len(r.faults) > 0 || r.unapplied != "" {
		return warnings
	}
	// The host writes the whole config again, and removes a row that has none.
	if comment := patchfile.ConfigComment(p.File, len(r.next) == 0); comment != "" {
		warnings = append(warnings, text.PageDropsComments.In(r.language, text.Clip(text.OneLine(comment), quoteBytes)))
	}
	for _, edit := range edits {
		if edit.replacesExpression {
			warnings = append(warnings, text.PageDropsExpression.In(r.language, cmp.Or(strings.Join(edit.Path, "."), "config")))
		}
	}
	return warnings
}

func (p Patched) edits(r *reading) []Edit {
	return differences([]string{}, decode(p.Written), r.saved, r.next)
}

// differences returns the smallest edits that turn saved into next.
func differences(path []string, written, saved, next any) []Edit {
	if reflect.DeepEqual(saved, next) {
		return nil
	}
	writtenObject, wasObject := written.(map[string]any)
	nextObject, isObject := next.(map[string]any)
	if !wasObject || !isObject || writtenObject[expressionKey] != nil {
		return []Edit{{path, next, strings.Contains(text.JSON(written), text.JSON(expressionKey)+":")}}
	}
	savedObject, _ := saved.(map[string]any)
	both := maps.Clone(nextObject)
	maps.Copy(both, savedObject)
	var edits []Edit
	for _, key := range slices.Sorted(maps.Keys(both)) {
		edits = append(edits, differences(append(slices.Clone(path), key), writtenObject[key], savedObject[key], nextObject[key])...)
	}
	return edits
}
