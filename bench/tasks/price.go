package main

import (
	"hash/maphash"
	"strings"

	"github.com/tidwall/gjson"

	"dsh-tool-search/internal/usage"
	"dsh-tool-search/test/harness"
)

// An exchange is a request, with the sizes of its body and of the response.
type exchange struct {
	prompt             []piece
	bytes, outputBytes int
}

// A piece is a line of the system prompt, a declaration, or a block of a message.
type piece struct {
	// prefix is a digest of the prompt up to the end of this piece.
	prefix uint64
	bytes  int
	// opening marks what precedes the user's first words. Only that can be the same in another session.
	opening bool
}

var seed = maphash.MakeSeed()

// promptOf lays a request out as the provider's cache meets it: system prompt, tools, conversation.
// A deferred tool stands where its tool_addition does.
func promptOf(request *harness.Request) []piece {
	var prompt []piece
	var digest maphash.Hash
	digest.SetSeed(seed)
	opening := true
	add := func(text string) {
		_, _ = digest.WriteString(text)
		prompt = append(prompt, piece{digest.Sum64(), len(text), opening})
	}
	for line := range strings.Lines(request.System) {
		add(line)
	}
	for _, tool := range request.Tools {
		if !tool.Deferred {
			add(tool.Raw)
		}
	}
	for _, message := range request.Messages {
		for i, sent := range gjson.Get(message.Raw, "content").Array() {
			block := message.Content[i]
			opening = opening && strings.HasPrefix(block.Text, "<tool-search>")
			if block.Type == "tool_addition" {
				add(sent.Raw + request.Tool(block.Tool.Name).Raw)
			} else {
				add(sent.Raw)
			}
		}
	}
	return prompt
}

// A cache holds the openings of prompts that the provider has seen from one user.
type cache map[uint64]bool

// A bill is in the price of one uncached input token.
type bill struct{ uncached, cached, output float64 }

func (b bill) total() float64 { return b.uncached + b.cached + b.output }

// price bills a session, and leaves its openings in the cache for the next one.
func (c cache) price(requests []exchange, route string) bill {
	var b bill
	own := map[uint64]bool{}
	for _, request := range requests {
		for _, p := range request.prompt {
			known := own
			if p.opening {
				known = c
			}
			if tokens := float64(p.bytes) / usage.BytesPerToken; known[p.prefix] {
				b.cached += tokens * usage.CachedPrice(route)
			} else {
				b.uncached += tokens
			}
			known[p.prefix] = true
		}
		b.output += float64(request.outputBytes) / usage.BytesPerToken * usage.OutputPrice
	}
	return b
}
