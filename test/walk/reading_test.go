package walk_test

import (
	"regexp"
	"strings"

	. "dsh-tool-search/test/harness"
)

// These are all that the walk knows of the plugin's wording.
var (
	loadedLine     = regexp.MustCompile(`(?m)^(mcp__\w+) \[(loaded|already_loaded)\]`)
	definitionLine = regexp.MustCompile(`(?m)^(mcp__\w+)\b[^{\n]*(\{.*"type":"object".*)$`)
)

// ranLine is how a tool of the walk answers.
var ranLine = regexp.MustCompile(`^(mcp__\w+) ran with `)

// A passage is a text that the model reads: a call's result, or part of any other message.
type passage struct {
	text string
	// callID, tool and input are set for a result.
	callID, tool, input string
}

func passagesOf(request *Request) []passage {
	if request == nil {
		return nil
	}
	var passages []passage
	for _, result := range request.Results() {
		passages = append(passages, passage{result.Text, result.ID, result.Name, string(result.Input)})
	}
	for _, message := range request.Messages {
		for _, block := range message.Content {
			if block.Type == "text" {
				passages = append(passages, passage{text: block.Text})
			}
		}
	}
	return passages
}

// newPassages returns what a request holds that the one before it did not.
func newPassages(before, request *Request) []passage {
	old := map[passage]int{}
	for _, p := range passagesOf(before) {
		old[p]++
	}
	var added []passage
	for _, p := range passagesOf(request) {
		if old[p]--; old[p] < 0 {
			added = append(added, p)
		}
	}
	return added
}

// definedIn returns the tools that have an inline definition in the passages.
func definedIn(passages []passage) set {
	defined := set{}
	for _, p := range passages {
		for _, match := range definitionLine.FindAllStringSubmatch(p.text, -1) {
			defined[match[1]] = true
		}
	}
	return defined
}

// declaredIn returns the walk's own tools among those that a request declares.
func declaredIn(request *Request) set {
	declared := set{}
	for _, name := range request.ToolNames() {
		if strings.HasPrefix(name, "mcp__") {
			declared[name] = true
		}
	}
	return declared
}
