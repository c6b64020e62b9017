package main

import (
	"slices"
	"strings"

	"dsh-tool-search/test/harness"
)

const bytesPerToken = 4

// A charge counts bytes at the full price and at the cached one.
type charge struct{ uncached, cached float64 }

// tokens is the charge in uncached tokens, when a cached one costs 1/discount.
func (c charge) tokens(discount float64) float64 {
	return (c.uncached + c.cached/discount) / bytesPerToken
}

// A bill is a session's input, by cause.
type bill [causeCount]charge

func (b bill) tokens(discount float64) float64 {
	total := 0.0
	for _, c := range b {
		total += c.tokens(discount)
	}
	return total
}

func (b bill) plus(other bill, weight float64) bill {
	for i, c := range other {
		b[i].uncached += weight * c.uncached
		b[i].cached += weight * c.cached
	}
	return b
}

// price bills the prefix that each request shares with the one before as cached, and the rest in full.
func price(requests, detours []*harness.Request, k task) bill {
	var b bill
	var last []piece
	for _, request := range requests {
		prompt := promptOf(request, k)
		b.add(prompt, last, slices.Contains(detours, request))
		last = prompt
	}
	return b
}

func (b *bill) add(prompt, last []piece, isDetour bool) {
	shared := sharedPrefix(join(prompt), join(last))
	sentBefore := map[string]bool{}
	for _, p := range last {
		sentBefore[p.bytes] = true
	}
	for _, p := range prompt {
		hit := min(shared, len(p.bytes))
		shared -= hit
		missed := float64(len(p.bytes) - hit)
		carrier := p.cause
		if isDetour {
			carrier = extraSteps
		}
		b[carrier].cached += float64(hit)
		if !sentBefore[p.bytes] {
			b[p.cause].uncached += missed
			continue
		}
		// A miss answers only for what these bytes cost beyond their cached price.
		b[carrier].cached += missed
		b[cacheMisses].cached -= missed
		b[cacheMisses].uncached += missed
	}
}

func join(prompt []piece) string {
	var text strings.Builder
	for _, p := range prompt {
		text.WriteString(p.bytes)
	}
	return text.String()
}

func sharedPrefix(a, b string) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
