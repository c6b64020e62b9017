package protocol

import (
	"encoding/json"
	"reflect"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/habits"
	"dsh-tool-search/internal/step"
	"dsh-tool-search/internal/usage"
)

// The bridge reads a record from the host's storage, has one of these methods change it, and writes it back.

// storedParams carry a record as it is now.
type storedParams struct {
	Stored json.RawMessage `json:"stored"`
	// Today is the user's local date.
	Today string `json:"today"`
}

// storedResult holds the record to write, or nothing if it stays as it is.
type storedResult struct {
	Stored any `json:"stored,omitempty"`
}

// readStored reads a record. A missing or damaged one is empty, and so is one from a newer release.
func readStored[Record any](stored json.RawMessage, version int) (record Record, newer bool) {
	if gjson.GetBytes(stored, "version").Int() > int64(version) {
		return record, true
	}
	if json.Unmarshal(stored, &record) != nil {
		return *new(Record), false
	}
	return record, false
}

// changeStored never writes over a record of a newer release.
func changeStored[Record any](stored json.RawMessage, version int, change func(Record) Record) (storedResult, error) {
	record, newer := readStored[Record](stored, version)
	if changed := change(record); !newer && !reflect.DeepEqual(changed, record) {
		return storedResult{changed}, nil
	}
	return storedResult{}, nil
}

// turnResult is what a finished turn adds to the store. Habits is nil while nothing is learned.
type turnResult struct {
	Habits *habits.Turn `json:"habits,omitempty"`
	Usage  usage.Totals `json:"usage"`
}

func (s *sidecar) turn(params agentParams) (turnResult, error) {
	view, err := take(s, params, step.View)
	if err != nil {
		return turnResult{}, err
	}
	result := turnResult{Usage: view.Totals(view.Log.Activity.LastTurn)}
	if view.UsesHabits() {
		result.Habits = new(view.HabitsTurn())
	}
	if !view.Settings.Learn {
		result.Usage.Calls = nil
	}
	return result, nil
}

type addUsageParams struct {
	storedParams
	Turn usage.Totals `json:"turn"`
}

func addUsage(params addUsageParams) (storedResult, error) {
	return changeStored(params.Stored, usage.Version, func(history usage.History) usage.History { return history.With(params.Today, params.Turn) })
}

type learnParams struct {
	storedParams
	Workspace string      `json:"workspace"`
	Label     string      `json:"label"`
	Session   string      `json:"session"`
	Turn      habits.Turn `json:"turn"`
}

func learn(params learnParams) (storedResult, error) {
	return changeStored(params.Stored, habits.Version, func(shard habits.Shard) habits.Shard {
		workspace, known := shard.Workspaces[params.Workspace]
		if !known && len(params.Turn.Called) == 0 {
			return shard
		}
		workspace.Label, workspace.Date = params.Label, params.Today
		return shard.With(params.Workspace, workspace.After(params.Session, params.Turn))
	})
}

type forgetParams struct {
	storedParams
	// Workspace is empty for all of the shard's, and Tool for all tools.
	Workspace string `json:"workspace"`
	Tool      string `json:"tool"`
}

func forget(params forgetParams) (storedResult, error) {
	return changeStored(params.Stored, habits.Version, func(shard habits.Shard) habits.Shard {
		for key, workspace := range shard.Workspaces {
			switch {
			case params.Workspace != "" && params.Workspace != key:
			case params.Tool == "":
				shard = shard.With(key, habits.Workspace{})
			default:
				shard = shard.With(key, workspace.Without(params.Tool))
			}
		}
		return shard
	})
}
