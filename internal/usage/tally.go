// Package usage estimates what the plugin has saved from the host's token counts, and keeps the daily totals.
// Its unit is the price of one uncached input token.
package usage

import (
	"math"
	"strings"
)

// BytesPerToken turns sizes into tokens, where the host gives no count.
const BytesPerToken = 4

// OutputPrice is an assumption, since providers charge from two to five times the input price.
const OutputPrice = 4

// CachedPrice is the price of a cached input token on a route: DeepSeek's for Flash and Pro, and the usual tenth elsewhere.
func CachedPrice(model string) float64 {
	switch {
	case !strings.Contains(model, "deepseek"):
		return 1.0 / 10
	case strings.Contains(model, "flash"):
		return 1.0 / 50
	}
	return 1.0 / 30
}

// Tokens are the host's counts for one request.
type Tokens struct {
	Uncached int `json:"uncached"`
	Cached   int `json:"cached"`
	Output   int `json:"output"`
}

func (t Tokens) prompt() int { return t.Uncached + t.Cached }

// Request is one request that the model replied to.
type Request struct {
	Tokens
	Model string
	// Tools counts its declarations.
	Tools int
	// Hiding is false for a request that was made as without the plugin.
	Hiding bool
	// Detour is set if its response only looked for tools.
	Detour bool
}

// Tally adds up some requests.
type Tally struct {
	// Requests counts them all, and Detours those whose response only looked for tools.
	Requests, Detours int
	// Calls counts each tool's calls.
	Calls map[string]int

	// prefixPrice is what one more token at the start of every prompt would have cost.
	prefixPrice float64
	// overhead is the cost of the detours, and of the cache misses that loads caused.
	overhead float64
}

// Count adds a request. previous is the one before it in the same cycle, or nil.
func (t *Tally) Count(request Request, previous *Request) {
	t.Requests++
	if !request.Hiding {
		return
	}
	if request.Detour {
		t.Detours++
		t.overhead += float64(request.Output) * OutputPrice
	}
	price := 1.0
	if request.Cached > 0 {
		price = CachedPrice(request.Model)
	}
	if previous != nil && previous.Detour {
		// Without the plugin the two would have been one request, so the earlier prompt is paid for once too often.
		t.overhead += float64(previous.prompt()) * price
	} else {
		t.prefixPrice += price
	}
	// Without the plugin the list wouldn't have grown, and all of the earlier prompt would have been read from the cache.
	if previous != nil && previous.Model == request.Model && request.Tools > previous.Tools {
		t.overhead += float64(max(0, previous.prompt()-request.Cached)) * (1 - price)
	}
}

// Saving is what the plugin saved, less what it cost. It is negative for a loss.
// sparedBytes is how much shorter each prompt was.
func (t Tally) Saving(sparedBytes int) int {
	return int(math.Round(float64(sparedBytes)/BytesPerToken*t.prefixPrice - t.overhead))
}
