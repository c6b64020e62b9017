package events

import (
	"encoding/json"
	"slices"

	"dsh-tool-search/internal/usage"
)

// rememberedSearches bounds the searches that are kept for /tools.
const rememberedSearches = 20

// Activity is what the model has done with its tools: enough to notice a loop, and to say what the plugin has saved.
type Activity struct {
	// Steps and Results count those events, which a host has to announce for a load to work.
	Steps, Results int
	// DetoursInARow counts the latest steps that only looked for tools. The step under way is not among them.
	DetoursInARow int
	// Repeats counts the latest calls through tool_call that all have the digest Repeated.
	Repeats  int
	Repeated string

	// Session counts all finished steps, and LastTurn those of the last finished turn.
	Session, LastTurn usage.Tally
	// FruitlessSearches are the latest searches after which none of the tools that they found was called.
	FruitlessSearches []Search

	turn usage.Tally
	// request is that of the step under way, and previous the cycle's one before.
	request, previous *usage.Request
	// looked and called say what the step under way has done so far.
	looked, called bool
	// added holds the size of each note and result of ours that the model can still read, by its place in the log.
	added map[int]int
}

// Search is what one search asked for and found.
type Search struct {
	Queries []string `json:"queries"`
	Tools   []struct {
		Name string `json:"name"`
	} `json:"tools"`
}

// AddedBytes is how much of the conversation is there because of the plugin.
func (a Activity) AddedBytes() int {
	total := 0
	for _, size := range a.added {
		total += size
	}
	return total
}

// copy returns an activity that can be changed.
func (a Activity) copy() Activity {
	a.added, a.FruitlessSearches = copyOf(a.added), slices.Clone(a.FruitlessSearches)
	a.Session.Calls, a.turn.Calls = copyOf(a.Session.Calls), copyOf(a.turn.Calls)
	return a
}

func (a *Activity) startStep() {
	a.endStep()
	a.Steps++
}

func (a *Activity) endStep() {
	detour := a.looked && !a.called
	if detour {
		a.DetoursInARow++
	}
	if a.request != nil {
		request := *a.request
		request.Detour = detour
		a.Session.Count(request, a.previous)
		a.turn.Count(request, a.previous)
		a.previous = &request
	}
	a.request, a.looked, a.called = nil, false, false
}

func (a *Activity) endTurn() {
	a.endStep()
	a.LastTurn, a.turn = a.turn, usage.Tally{Calls: map[string]int{}}
}

func (a *Activity) noteReply(tokens usage.Tokens, header *Declared, hiding bool) {
	if header != nil {
		a.request = &usage.Request{Tokens: tokens, Model: header.Model, Tools: len(header.Names), Hiding: hiding}
	}
}

func (a *Activity) noteDetour() { a.looked, a.Repeats = true, 0 }

func (a *Activity) noteLookup(result Event) {
	if !result.Nested {
		a.added[result.Seq] = result.Bytes
	}
	var meta struct{ Card Search }
	if json.Unmarshal(result.Meta, &meta) == nil && len(meta.Card.Queries) > 0 {
		searches := slices.Concat(a.FruitlessSearches, []Search{meta.Card})
		a.FruitlessSearches = searches[max(0, len(searches)-rememberedSearches):]
	}
}

func (a *Activity) noteCall(call CallMeta) {
	if call.Digest != a.Repeated {
		a.Repeats = 0
	}
	a.Repeats++
	a.Repeated, a.called, a.DetoursInARow = call.Digest, true, 0
	a.Session.Calls[call.Name]++
	a.turn.Calls[call.Name]++
	a.FruitlessSearches = slices.DeleteFunc(a.FruitlessSearches, func(search Search) bool {
		for _, tool := range search.Tools {
			if tool.Name == call.Name {
				return true
			}
		}
		return false
	})
}

func (a *Activity) breakLoops() { a.DetoursInARow, a.Repeats = 0, 0 }
