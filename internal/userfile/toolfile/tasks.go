package toolfile

import (
	"encoding/json"

	"github.com/tidwall/gjson"
)

// Task is a user's message, labelled with the tools that it takes to do what it asks.
type Task struct {
	Message string
	// Needs has a list for each tool that is needed, and any one name in that list will do. It may be empty.
	Needs [][]string
	// Calls is a model's first response to the message. It is empty if the model called nothing, and nil if the file doesn't say.
	Calls []Call
	// Line is where the task starts in its file.
	Line int
}

// Call is a model's call of a tool.
type Call struct {
	Name string
	// Arguments is always a JSON object.
	Arguments json.RawMessage
}

// ReadTasks reads {"message", "needs", "calls"} objects, one a line or in a JSON list. The path "-" is stdin.
func ReadTasks(path string) ([]Task, error) {
	return readRecords(path, `no tasks; write one {"message": "...", "needs": [["tool_name"]]} a line`, readTask)
}

func readTask(r *reader, record gjson.Result, line int) Task {
	task, hasMessage, hasNeeds := Task{Line: line}, false, false
	for key, value := range r.members(record, "a task") {
		switch {
		case key == "message":
			task.Message, hasMessage = value.Str, r.expect(value.Type == gjson.String, value, `"message"`, "a string")
		case key == "needs":
			task.Needs, hasNeeds = readNeeds(r, value), true
		case key == "calls" && value.Type != gjson.Null:
			task.Calls = []Call{}
			for call := range r.items(value, `"calls"`) {
				task.Calls = append(task.Calls, readCall(r, call))
			}
		}
	}
	switch {
	case !hasMessage:
		r.failf(record, `"message" is missing: found %s`, found(record))
	case !hasNeeds:
		r.failf(record, `"needs" is missing: found %s; list the tools that the task needs, or write [] if it needs none`, found(record))
	}
	return task
}

func readNeeds(r *reader, list gjson.Result) [][]string {
	var needs [][]string
	for need := range r.items(list, `"needs"`) {
		choices := r.toolNames(need, "a need")
		if len(choices) == 0 {
			r.failf(need, `a need must name at least one tool; a task that needs none has "needs": []`)
		}
		needs = append(needs, choices)
	}
	return needs
}

func readCall(r *reader, object gjson.Result) Call {
	var call Call
	for key, value := range r.members(object, "a call") {
		switch key {
		case "name":
			call.Name = r.text(value, `"name"`)
		case "arguments":
			r.expect(value.IsObject(), value, `"arguments"`, "an object")
			call.Arguments = r.raw(value)
		}
	}
	if call.Name == "" || call.Arguments == nil {
		r.failf(object, `found %s; a call is {"name": "...", "arguments": {...}}`, found(object))
	}
	return call
}
