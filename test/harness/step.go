package harness

import (
	"encoding/json"
	"fmt"
	"net/http"
)

// A Step answers one request. It is a [Response], or a [Func] that chooses one.
type Step interface{ respond(*Request) Response }

// A Func runs while the host waits for the model, so it can act between two steps of a turn.
type Func func(*Request) Response

func (f Func) respond(request *Request) Response { return f(request) }

// After returns a step that calls act, and then answers as step does.
func After(act func(), step Step) Step {
	return Func(func(request *Request) Response {
		act()
		return step.respond(request)
	})
}

// A Response is what the model says.
type Response struct {
	text   string
	calls  []toolCall
	status int
	hang   bool
}

type toolCall struct {
	id, name  string
	arguments any
}

func (r Response) respond(*Request) Response { return r }

// Say answers with text, which ends the turn.
func Say(text string) Response { return Response{text: text} }

// Call calls a tool. The arguments are a value, JSON text, or nil for none.
func Call(name string, arguments any) Response { return Response{}.And(name, arguments) }

// And adds another call to the same response.
func (r Response) And(name string, arguments any) Response {
	r.calls = append(r.calls[:len(r.calls):len(r.calls)], toolCall{name: name, arguments: asJSON(arguments)})
	return r
}

// Program runs code through Code Mode's run_code.
func Program(code string) Response {
	return Call("run_code", Row{"description": "Run a scripted program", "code": code})
}

// Fail answers with an HTTP error. The host retries 429 and 5xx, but not 400.
func Fail(status int, message string) Response { return Response{status: status, text: message} }

// Hang never answers; the request ends when the host gives it up.
func Hang() Response { return Response{hang: true} }

// write sends the response as the events of the Messages API. It counts four bytes as a token.
func (r Response) write(w http.ResponseWriter, request *Request) error {
	if r.status != 0 {
		w.WriteHeader(r.status)
		return json.NewEncoder(w).Encode(Row{"error": Row{"message": r.text}})
	}
	blocks, stop := []Row{{"type": "text", "text": r.text}}, "end_turn"
	if len(r.calls) > 0 {
		blocks, stop = nil, "tool_use"
	}
	for _, call := range r.calls {
		blocks = append(blocks, Row{"type": "tool_use", "id": call.id, "name": call.name, "input": call.arguments})
	}
	events := []Row{{"type": "message_start", "message": Row{"usage": Row{"input_tokens": len(request.Body) / 4}}}}
	for i, block := range blocks {
		events = append(events,
			Row{"type": "content_block_start", "index": i, "content_block": block},
			Row{"type": "content_block_stop", "index": i})
	}
	events = append(events, Row{"type": "message_delta", "delta": Row{"stop_reason": stop}}, Row{"type": "message_stop"})

	var stream []byte
	for _, event := range events {
		data, err := json.Marshal(event)
		if err != nil {
			return err
		}
		stream = fmt.Appendf(stream, "event: %s\ndata: %s\n\n", event["type"], data)
	}
	w.Header().Set("Content-Type", "text/event-stream")
	_, err := w.Write(stream)
	return err
}
