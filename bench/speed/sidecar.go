package main

import (
	"slices"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/protocol"
	"dsh-tool-search/test/harness"
)

// The bridge sends a catalog in parts of about 4 MB.
const toolsPerPart = 5000

// A sidecar is `serve`, spoken to as the bridge does.
type sidecar struct{ *child }

func (b *bench) serve(in installed) sidecar {
	s := sidecar{b.spawn(in.binary, "serve")}
	s.must(b.message("initialize", harness.Row{"version": protocol.Version, "config": harness.Row{"delivery": "inline"}}))
	return s
}

func (b *bench) message(method string, params harness.Row) []byte {
	return append(b.encode(harness.Row{"jsonrpc": "2.0", "id": 1, "method": method, "params": params}), '\n')
}

// try returns the answer to a message, passing over the signs of life before it.
func (s sidecar) try(message []byte) gjson.Result {
	_, _ = s.in.Write(message) // A sidecar that has ended gives no answer.
	for {
		if answer := gjson.Parse(s.answer()); !answer.Get("method").Exists() {
			return answer
		}
	}
}

func (s sidecar) must(message []byte) gjson.Result {
	answer := s.try(message)
	result := answer.Get("result")
	if !result.Exists() || result.Get("refusal").Exists() {
		s.t.Fatalf("%.300s was answered with %s", message, answer.Raw)
	}
	return result
}

// putMessages make the catalog id from base and some more tools.
func (b *bench) putMessages(id, base string, tools []catalog.Definition, size int) [][]byte {
	var messages [][]byte
	for part := range slices.Chunk(tools, toolsPerPart) {
		messages = append(messages, b.message("catalog/put", harness.Row{"id": id, "base": base, "put": onWire(part), "size": size}))
		base = id
	}
	return messages
}

func onWire(tools []catalog.Definition) []harness.Row {
	wire := make([]harness.Row, len(tools))
	for i, tool := range tools {
		wire[i] = harness.Row{"name": tool.Name, "description": tool.Description, "parameters": string(tool.Parameters)}
	}
	return wire
}

func facts(catalogID string) harness.Row {
	return harness.Row{"agent": "a", "catalog": catalogID, "route": harness.Row{"model": harness.Pro}}
}

func (b *bench) openMessage(catalogID string) []byte {
	params := facts(catalogID)
	params["open"] = harness.Row{}
	return b.message("agent/plan", params)
}

func (b *bench) planMessage(catalogID string, events ...harness.Row) []byte {
	params := facts(catalogID)
	params["events"] = events
	return b.message("agent/plan", params)
}

func (b *bench) callMessage(catalogID, entry string, arguments harness.Row) []byte {
	params := facts(catalogID)
	params["callId"], params["name"], params["arguments"] = "c", entry, string(b.encode(arguments))
	return b.message("agent/call", params)
}
