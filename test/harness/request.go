package harness

import (
	"encoding/json"
	"slices"
	"strings"
	"time"
)

// A Request is what the host sent to the model.
type Request struct {
	Session string `json:"-"`
	// Compact marks a request for a summary.
	Compact bool      `json:"-"`
	Body    []byte    `json:"-"`
	At      time.Time `json:"-"`

	Model    string
	System   string
	Tools    []Declaration
	Messages []Message
}

// A Declaration is one tool in a request.
type Declaration struct {
	Name        string
	Description string
	Schema      json.RawMessage `json:"input_schema"`
	Deferred    bool            `json:"defer_loading"`
	Raw         string          `json:"-"`
}

// UnmarshalJSON keeps the bytes as they were sent.
func (d *Declaration) UnmarshalJSON(data []byte) error {
	type fields Declaration
	d.Raw = string(data)
	return json.Unmarshal(data, (*fields)(d))
}

// A Message is one entry of a request's history.
type Message struct {
	Role    string
	Content []Block
	Raw     string `json:"-"`
}

// UnmarshalJSON keeps the bytes as they were sent.
func (m *Message) UnmarshalJSON(data []byte) error {
	type fields Message
	m.Raw = string(data)
	return json.Unmarshal(data, (*fields)(m))
}

// A Block is part of a message: text, image, tool_use, tool_result, tool_addition or tool_removal.
type Block struct {
	Type string
	Text string

	ID    string
	Name  string
	Input json.RawMessage

	ToolUseID string `json:"tool_use_id"`
	IsError   bool   `json:"is_error"`
	Content   []Block

	Source Image
	Tool   struct{ Name string }
}

// An Image is the source of an image block.
type Image struct {
	MediaType string `json:"media_type"`
	Data      []byte
}

// A Result is a tool's result as the model reads it, with the call that it answers.
type Result struct {
	ID      string
	Name    string
	Input   json.RawMessage
	Text    string
	IsError bool
	Images  []Image
}

// ToolNames returns the declared tools' names, in order.
func (r *Request) ToolNames() []string {
	names := make([]string, len(r.Tools))
	for i, tool := range r.Tools {
		names[i] = tool.Name
	}
	return names
}

// Tool returns a declaration by name, or the zero value.
func (r *Request) Tool(name string) Declaration {
	if i := slices.Index(r.ToolNames(), name); i >= 0 {
		return r.Tools[i]
	}
	return Declaration{}
}

// Declares reports whether the request declares a tool.
func (r *Request) Declares(name string) bool { return r.Tool(name).Raw != "" }

// Text joins the history's text blocks: prompts, replies and runtime context, but no tool results.
func (r *Request) Text() string {
	var blocks []Block
	for _, message := range r.Messages {
		blocks = append(blocks, message.Content...)
	}
	return textOf(blocks)
}

// Results returns all the tool results in the history, in order.
func (r *Request) Results() []Result { return resultsIn(r.Messages) }

// LastResults returns the results of the calls in the model's last response.
func (r *Request) LastResults() []Result {
	for i, message := range slices.Backward(r.Messages) {
		if message.Role == "assistant" {
			return resultsIn(r.Messages[i:])
		}
	}
	return nil
}

func resultsIn(messages []Message) []Result {
	var results []Result
	calls := map[string]Block{}
	for _, message := range messages {
		for _, block := range message.Content {
			switch block.Type {
			case "tool_use":
				calls[block.ID] = block
			case "tool_result":
				results = append(results, resultOf(calls[block.ToolUseID], block))
			}
		}
	}
	return results
}

func resultOf(call, answer Block) Result {
	result := Result{ID: call.ID, Name: call.Name, Input: call.Input, Text: textOf(answer.Content), IsError: answer.IsError}
	for _, block := range answer.Content {
		if block.Type == "image" {
			result.Images = append(result.Images, block.Source)
		}
	}
	return result
}

func textOf(blocks []Block) string {
	var texts []string
	for _, block := range blocks {
		if block.Type == "text" {
			texts = append(texts, block.Text)
		}
	}
	return strings.Join(texts, "\n")
}
