package harness

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"time"
)

// A Model stands in for DeepSeek's API. It records each request and answers from its session's
// script. With no step left it says "Done.", or gives a short summary if it was asked for one.
type Model struct {
	URL string

	t         T
	mu        sync.Mutex
	requests  []*Request
	scripts   map[string]*Script
	unclaimed []*Script
	summaries []Step
	calls     int
	objection func(*Request) string
}

// A Script is the queue of steps for one session.
type Script struct {
	model    *Model
	session  string
	steps    []Step
	requests []*Request
	callIDs  []string
}

func newModel(t T) *Model {
	m := &Model{t: t, scripts: map[string]*Script{}}
	mux := http.NewServeMux()
	mux.HandleFunc("POST /v1/messages", m.serve)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	m.URL = server.URL
	return m
}

// Script queues steps for a session.
func (m *Model) Script(session string, steps ...Step) *Script {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.scripts[session] == nil {
		m.scripts[session] = &Script{model: m, session: session}
	}
	script := m.scripts[session]
	script.steps = append(script.steps, steps...)
	return script
}

// ScriptNext queues steps for the next session that the model has not heard of, such as a subagent's.
func (m *Model) ScriptNext(steps ...Step) *Script {
	m.mu.Lock()
	defer m.mu.Unlock()
	script := &Script{model: m, steps: steps}
	m.unclaimed = append(m.unclaimed, script)
	return script
}

// ScriptSummaries queues steps for the next summary requests, of any session.
func (m *Model) ScriptSummaries(steps ...Step) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.summaries = append(m.summaries, steps...)
}

// RejectIf has the provider answer 400 to each request that objection returns a message for. Such a request uses up no step.
func (m *Model) RejectIf(objection func(*Request) string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.objection = objection
}

// Requests returns every request so far, summary requests included.
func (m *Model) Requests() []*Request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

// Session returns the id of the script's session, or "" until one has claimed it.
func (s *Script) Session() string {
	s.model.mu.Lock()
	defer s.model.mu.Unlock()
	return s.session
}

// Requests returns the session's requests so far, summary requests included.
func (s *Script) Requests() []*Request {
	s.model.mu.Lock()
	defer s.model.mu.Unlock()
	return slices.Clone(s.requests)
}

// Results returns the results that the model has read of the script's calls, in order.
func (s *Script) Results() []Result { return s.resultsSince(mark{}) }

// A mark is a point in a script's history.
type mark struct{ requests, calls int }

func (s *Script) mark() mark {
	s.model.mu.Lock()
	defer s.model.mu.Unlock()
	return mark{len(s.requests), len(s.callIDs)}
}

// resultsSince takes each result from the first request that holds it, before any pruning.
func (s *Script) resultsSince(start mark) []Result {
	s.model.mu.Lock()
	defer s.model.mu.Unlock()
	first := map[string]Result{}
	for _, request := range slices.Backward(s.requests[start.requests:]) {
		for _, result := range request.LastResults() {
			first[result.ID] = result
		}
	}
	var results []Result
	for _, id := range s.callIDs[start.calls:] {
		if result, ok := first[id]; ok {
			results = append(results, result)
		}
	}
	return results
}

// dropSteps empties the queue, and returns how many steps it held.
func (s *Script) dropSteps() int {
	s.model.mu.Lock()
	defer s.model.mu.Unlock()
	left := len(s.steps)
	s.steps = nil
	return left
}

func (m *Model) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // The host gave the request up.
	}
	request := &Request{
		Session: r.Header.Get("X-Deepseek-Harness-Session-Id"),
		Compact: r.Header.Get("X-Deepseek-Harness-Compact") != "",
		Body:    body,
		At:      time.Now(),
	}
	// A step that calls Fatalf ends its goroutine. The turn must still end, without retries.
	response := Fail(http.StatusBadRequest, "the script failed")
	runToEnd(func() {
		check(m.t, json.Unmarshal(body, request))
		script, step := m.record(request)
		response = m.numberCalls(script, step.respond(request))
	})
	if response.hang {
		<-r.Context().Done()
	} else if err := response.write(w, request); err != nil {
		_ = Fail(http.StatusBadRequest, err.Error()).write(w, request)
	}
}

// record notes a request, and takes the step that answers it.
func (m *Model) record(request *Request) (*Script, Step) {
	m.mu.Lock()
	defer m.mu.Unlock()
	script := m.scripts[request.Session]
	if script == nil {
		script = shift(&m.unclaimed, &Script{model: m})
		script.session = request.Session
		m.scripts[request.Session] = script
	}
	m.requests = append(m.requests, request)
	script.requests = append(script.requests, request)
	if m.objection != nil {
		if message := m.objection(request); message != "" {
			return script, Fail(http.StatusBadRequest, message)
		}
	}
	if request.Compact {
		return script, shift[Step](&m.summaries, Say("The work so far went well."))
	}
	return script, shift[Step](&script.steps, Say("Done."))
}

func (m *Model) numberCalls(script *Script, response Response) Response {
	m.mu.Lock()
	defer m.mu.Unlock()
	response.calls = slices.Clone(response.calls)
	for i := range response.calls {
		m.calls++
		response.calls[i].id = "call_" + strconv.Itoa(m.calls)
		script.callIDs = append(script.callIDs, response.calls[i].id)
	}
	return response
}

func shift[E any](queue *[]E, ifEmpty E) E {
	if len(*queue) == 0 {
		return ifEmpty
	}
	first := (*queue)[0]
	*queue = (*queue)[1:]
	return first
}
