package quality

import (
	"slices"

	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/choice"
	"dsh-tool-search/internal/names"
)

// Task is a user's message, with the tools that it needs and a model's first response to it.
type Task struct {
	Message string `json:"message"`
	// Needs has a list for each tool that the task needs. Any one name in it will do.
	Needs [][]string `json:"needs"`
	Calls []Call     `json:"calls"`
}

// Call is a call of tool_search or tool_load.
type Call struct {
	Name      string `json:"name"`
	Arguments struct {
		Query    string   `json:"query"`
		Category string   `json:"category"`
		Limit    int      `json:"limit"`
		Names    []string `json:"names"`
	} `json:"arguments"`
}

// Session is where tasks are played.
type Session struct {
	Tools        *catalog.Catalog
	Visible      func(name string) bool
	Instructions map[string]string
	// Choose answers a search, as choice.Choose does.
	Choose func(*catalog.Catalog, choice.Request) choice.Result
}

// Play makes a task's calls, and returns the names of the tools that they load.
func (s Session) Play(task Task) []string {
	var loaded []string
	load := func(name string) {
		if !s.Visible(name) && !slices.Contains(loaded, name) {
			loaded = append(loaded, name)
		}
	}
	for _, call := range task.Calls {
		switch call.Name {
		case names.ToolLoad:
			for _, name := range s.Tools.Names {
				if slices.Contains(call.Arguments.Names, name) || slices.Contains(call.Arguments.Names, names.Short(name)) {
					load(name)
				}
			}
		case names.ToolSearch:
			for _, pick := range s.Choose(s.Tools, choice.Request{
				Queries: []string{call.Arguments.Query}, Category: s.Tools.FindCategory(call.Arguments.Category), Limit: call.Arguments.Limit,
				Message: task.Message, Visible: s.Visible, Loaded: loaded, Instructions: s.Instructions,
			}).Picks {
				if pick.Wanted {
					load(pick.Tool.Name)
				}
			}
		}
	}
	return loaded
}

// Readiness sums, over tasks, whether the first response loads all that they need.
type Readiness struct {
	Tasks        int
	ready, bytes int
}

// Add plays one task, and reports whether it is ready.
func (r *Readiness) Add(s Session, task Task) bool {
	loaded := s.Play(task)
	r.Tasks++
	for _, name := range loaded {
		r.bytes += s.Tools.Get(name).Size()
	}
	for _, anyOf := range task.Needs {
		if !slices.ContainsFunc(anyOf, func(name string) bool { return s.Visible(name) || slices.Contains(loaded, name) }) {
			return false
		}
	}
	r.ready++
	return true
}

// Ready is the percentage of tasks that have every tool they need.
func (r *Readiness) Ready() float64 { return 100 * float64(r.ready) / float64(max(r.Tasks, 1)) }

// KB is the mean size of what a task loads, in thousands of bytes.
func (r *Readiness) KB() float64 { return float64(r.bytes) / 1000 / float64(max(r.Tasks, 1)) }

// Search makes a task of a single search, which needs one of the relevant tools.
func Search(query string, relevant []string) Task {
	call := Call{Name: names.ToolSearch}
	call.Arguments.Query = query
	return Task{Needs: [][]string{relevant}, Calls: []Call{call}}
}

// Loading is how well a session's searches load tools.
type Loading struct {
	// Tasks counts the tasks that need a tool, and Searches the searches that have an answer.
	Tasks, Searches Readiness
	// Absent counts the searches for something that isn't there.
	Absent, quiet int
}

// AddSearch plays a single search. Without relevant tools, it should load nothing.
func (l *Loading) AddSearch(s Session, query string, relevant []string) bool {
	if len(relevant) > 0 {
		return l.Searches.Add(s, Search(query, relevant))
	}
	l.Absent++
	if len(s.Play(Search(query, nil))) > 0 {
		return false
	}
	l.quiet++
	return true
}

// Quiet is the percentage of the searches for something absent that load nothing.
func (l *Loading) Quiet() float64 { return 100 * float64(l.quiet) / float64(max(l.Absent, 1)) }
