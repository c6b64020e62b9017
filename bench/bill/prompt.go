package main

import (
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/names"
	"dsh-tool-search/test/harness"
)

// A cause is why some bytes were paid for.
type cause int

const (
	entries cause = iota
	overview
	searches
	cards
	neededDefinitions
	otherDefinitions
	extraSteps
	cacheMisses
	work
	causeCount
)

var causeNames = [causeCount]string{
	entries:           "Entry tools' declarations",
	overview:          "Overview and other context",
	searches:          "The model's searches and loads",
	cards:             "Results, without definitions",
	neededDefinitions: "Definitions of needed tools",
	otherDefinitions:  "Definitions loaded and never called",
	extraSteps:        "Extra steps (their cached prefix)",
	cacheMisses:       "Cache misses",
	work:              "The task itself, and `tool_call` around it",
}

// A piece is a run of a prompt's bytes, as the request's JSON has them.
type piece struct {
	bytes string
	cause cause
}

// promptOf lays a request out as the provider's cache meets it: system prompt, tools, conversation.
// A deferred tool stands where its tool_addition does.
func promptOf(request *harness.Request, k task) []piece {
	prompt := []piece{{gjson.GetBytes(request.Body, "system").Raw, overview}}
	for _, tool := range request.Tools {
		if !tool.Deferred {
			prompt = append(prompt, piece{tool.Raw, k.causeOfDeclaring(tool.Name)})
		}
	}
	detour := map[string]bool{}
	for _, message := range request.Messages {
		frame := `{"role":"` + message.Role + `","content":[]}`
		for i, sent := range gjson.Get(message.Raw, "content").Array() {
			block, raw := message.Content[i], frame+sent.Raw
			frame = ","
			switch {
			case block.Type == "tool_addition":
				prompt = append(prompt, piece{raw + request.Tool(block.Tool.Name).Raw, k.causeOfDeclaring(block.Tool.Name)})
			case block.Type == "tool_use" && isDetour(block.Name):
				detour[block.ID] = true
				prompt = append(prompt, piece{raw, searches})
			case detour[block.ToolUseID]:
				prompt = append(prompt, k.splitResult(raw)...)
			case block.Type == "text":
				prompt = append(prompt, piece{raw, overview})
			default:
				prompt = append(prompt, piece{raw, work})
			}
		}
	}
	return prompt
}

func (k task) causeOfDeclaring(name string) cause {
	switch {
	case isDetour(name), name == names.ToolList, name == names.ToolCall:
		return entries
	case k.needed(name):
		return neededDefinitions
	case names.Server(name) != "":
		return otherDefinitions
	}
	return work
}

// inlineDefinition matches one line of a result, inside its JSON string.
var inlineDefinition = regexp.MustCompile(`(mcp__[\w-]+) \[loaded\] (?:[^\\"]|\\[^n])*\{\\"(?:[^\\"]|\\[^n])*`)

func (k task) splitResult(raw string) []piece {
	var pieces []piece
	for _, match := range inlineDefinition.FindAllStringSubmatch(raw, -1) {
		before, after, _ := strings.Cut(raw, match[0])
		pieces = append(pieces, piece{before, cards}, piece{match[0], k.causeOfDeclaring(match[1])})
		raw = after
	}
	return append(pieces, piece{raw, cards})
}
