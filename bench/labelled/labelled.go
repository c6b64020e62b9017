// Package labelled reads the folders of labelled searches and tasks that search is measured and fitted on.
package labelled

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"dsh-tool-search/bench/report"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/choice"
	"dsh-tool-search/internal/config"
	"dsh-tool-search/internal/quality"
	"dsh-tool-search/internal/userfile/toolfile"
)

// Query is a search. One without relevant tools asks for something that isn't there.
type Query struct {
	Text     string   `json:"query"`
	Relevant []string `json:"relevant"`
}

// Set is a catalog with the queries, and perhaps the tasks, that are labelled for it.
type Set struct {
	Name         string
	Tools        []catalog.Definition
	Queries      []Query
	Tasks        []quality.Task
	Instructions map[string]string
}

// ReadAll reads each folder that has a tools.json. It needs a queries.jsonl too, while tasks.jsonl
// and instructions.json are optional.
func ReadAll(folder string) ([]*Set, error) {
	files, _ := filepath.Glob(filepath.Join(folder, "*", "tools.json")) // A malformed pattern finds nothing too.
	if folder == "" || len(files) == 0 {
		return nil, fmt.Errorf("%q holds no set: each is a folder with tools.json and queries.jsonl", folder)
	}
	var sets []*Set
	for _, file := range files {
		set, err := Read(filepath.Dir(file))
		if err != nil {
			return nil, err
		}
		sets = append(sets, set)
	}
	return sets, nil
}

// Read reads one set.
func Read(folder string) (*Set, error) {
	tools, toolsErr := toolfile.ReadCatalog(filepath.Join(folder, "tools.json"))
	queries, queriesErr := readValues[Query](filepath.Join(folder, "queries.jsonl"))
	tasks, tasksErr := readValues[quality.Task](filepath.Join(folder, "tasks.jsonl"))
	instructions, instructionsErr := readValues[map[string]string](filepath.Join(folder, "instructions.json"))
	// A message that needs no tool says nothing about a search.
	tasks = slices.DeleteFunc(tasks, func(task quality.Task) bool { return len(task.Needs) == 0 })
	set := &Set{filepath.Base(folder), tools, queries, tasks, append(instructions, nil)[0]}
	return set, errors.Join(toolsErr, queriesErr, optional(tasksErr), optional(instructionsErr))
}

func optional(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func readValues[V any](path string) ([]V, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var values []V
	for decoder := json.NewDecoder(bytes.NewReader(text)); decoder.More(); {
		var value V
		if err := decoder.Decode(&value); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		values = append(values, value)
	}
	return values, nil
}

// Session puts the set's tools beside DSH's own, under the default settings.
func (s *Set) Session(own []catalog.Definition) quality.Session {
	var tools []*catalog.Tool
	for _, definition := range slices.Concat(s.Tools, own) {
		tools = append(tools, catalog.NewTool(definition))
	}
	defaults, _ := config.Parse(nil) // The defaults have no faults.
	return quality.Session{Tools: catalog.New(tools, defaults), Visible: defaults.Visible, Instructions: s.Instructions, Choose: choice.Choose}
}

// Play plays all of the set's searches and tasks.
func (s *Set) Play(session quality.Session) *quality.Loading {
	var loading quality.Loading
	for _, query := range s.Queries {
		loading.AddSearch(session, query.Text, query.Relevant)
	}
	for _, task := range s.Tasks {
		loading.Tasks.Add(session, task)
	}
	return &loading
}

// LoadingTable plays each set in the session that is given for it.
func LoadingTable(sets []*Set, sessionOf func(*Set) quality.Session) string {
	readiness := func(r quality.Readiness) string {
		if r.Tasks == 0 {
			return ""
		}
		return fmt.Sprintf("%.0f%% of %d; %.1f KB", r.Ready(), r.Tasks, r.KB())
	}
	table := report.NewTable("Set", "One search loads a right tool", "Tasks ready", "A search for something absent loads nothing")
	for _, set := range sets {
		loading, quiet := set.Play(sessionOf(set)), ""
		if loading.Absent > 0 {
			quiet = fmt.Sprintf("%.0f%% of %d", loading.Quiet(), loading.Absent)
		}
		table.Row(set.Name, readiness(loading.Searches), readiness(loading.Tasks), quiet)
	}
	return table.String()
}
