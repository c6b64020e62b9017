package walk_test

import (
	"slices"
	"strings"

	. "dsh-tool-search/test/harness"
)

// shortHistoryBytes is the most conversation that a load may bill again to declare its tool.
const shortHistoryBytes = 16_000

// checkCache checks a request against the last one of the same cycle.
func (w *walk) checkCache(s *session, request *Request) {
	last := s.last
	if rewritten := w.checkDeclarations(s, request); rewritten || request.Model != last.Model {
		return
	}
	for _, tool := range request.Tools {
		if last.Declares(tool.Name) {
			continue
		}
		if s.since.masked[tool.Name] || s.since.changed[tool.Name] {
			// The host puts a tool that returns where it used to be.
			return
		}
		// A deferred tool is added at the end of the conversation. Any other changes the prompt's start.
		if !tool.Deferred {
			if !w.mayAddAtTheStart(s) {
				w.breach(s, addedAtTheStart, tool.Name, "was added at the start of the prompt, on %s", request.Model)
			}
			return
		}
	}
	if !slices.Equal(leadingTools(last), leadingTools(request)) {
		w.breach(s, cacheLost, "", "the tools went from\n%v\nto\n%v", last.ToolNames(), request.ToolNames())
	}
	// A pin brings its server's instructions.
	if request.System != last.System && !s.since.settingsChanged {
		w.breach(s, systemChanged, "", "it lost %q and gained %q", linesOnlyIn(last.System, request.System), linesOnlyIn(request.System, last.System))
	}
	if i := firstChangedMessage(last, request); i >= 0 {
		w.breach(s, cacheLost, "", "message %d has changed or gone. It was:\n%.1000s", i, last.Messages[i].Raw)
	}
	w.tally["requests that kept the cache"]++
}

// checkDeclarations checks those of the last request, and reports whether any has gone or changed.
func (w *walk) checkDeclarations(s *session, request *Request) (rewritten bool) {
	// After an automatic compaction, a budget takes back the room of the tools that were not called. That loses the cache anyway.
	takenBack := func(name string) bool { return w.offers(s, name) && !s.promised[name] && !request.Declares(name) }
	if w.settings.maxActiveTools > 0 && slices.ContainsFunc(s.last.ToolNames(), takenBack) {
		return true
	}
	for _, old := range s.last.Tools {
		name, now := old.Name, request.Tool(old.Name)
		if now.Description == old.Description && slices.Equal(now.Schema, old.Schema) {
			continue
		}
		rewritten = true
		switch {
		case s.withheld[name]:
		case w.laterHost && s.since.changed[name]:
		case s.since.forked && !w.catalog.has(name):
		default:
			w.breach(s, declarationMoved, name, "went from\n%.200s\nto\n%.200s", old.Raw, now.Raw)
		}
	}
	return rewritten
}

// mayAddAtTheStart reports whether there is a reason to declare a tool at the price of the cache.
func (w *walk) mayAddAtTheStart(s *session) bool {
	if s.last.Model == Flash {
		return false
	}
	historyBytes := 0
	for _, message := range s.last.Messages {
		historyBytes += len(message.Raw)
	}
	return s.since.settingsChanged || w.settings.delivery == "native" || historyBytes <= shortHistoryBytes
}

func linesOnlyIn(text, other string) []string {
	return slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.Contains(other, line) })
}

// leadingTools returns the declarations at the start of the prompt, as they were sent.
func leadingTools(request *Request) []string {
	var tools []string
	for _, tool := range request.Tools {
		if !tool.Deferred {
			tools = append(tools, tool.Raw)
		}
	}
	return tools
}

// firstChangedMessage returns -1 if the later request only appends to the earlier one's conversation.
func firstChangedMessage(earlier, later *Request) int {
	if earlier == nil {
		return -1
	}
	messages := earlier.Messages
	if answered := len(later.Messages) > len(messages) && later.Messages[len(messages)].Role == "assistant"; !answered {
		// The host merges the end of a request that got no answer with the next prompt.
		for len(messages) > 0 && messages[len(messages)-1].Role != "assistant" {
			messages = messages[:len(messages)-1]
		}
	}
	for i, old := range messages {
		if i >= len(later.Messages) || later.Messages[i].Raw != old.Raw {
			return i
		}
	}
	return -1
}
