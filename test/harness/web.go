package harness

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
)

var pageURL = regexp.MustCompile(`(http://127\.0\.0\.1:\d+\S*)\s`)

// webRows point whatever would reach the network at the scripted model, which answers 404.
func (h *Host) webRows() []Row {
	return []Row{
		Configure("ui-plugin-manager", Row{"registryProbeEnabled": false}),
		Configure("plugin-manager", Row{"registry": h.Model.URL, "fallbackRegistries": []string{}}),
		Configure("deepseek-account", Row{"platformOrigin": h.Model.URL, "inferenceOrigin": h.Model.URL, "allowLoopbackHttp": true}),
		Disable("workspace-controller"),
		Insert("wheel-fix", RowPath("wheel-fix.mjs"), Row{"documentsDirectory": h.Home.Workspace}),
	}
}

func (h *Host) signIn(stdout *transcript) {
	h.t.Helper()
	Eventually(failWithStderr{h.t, h}, "the page's URL", func() bool { return pageURL.MatchString(stdout.String()) })
	h.URL = pageURL.FindStringSubmatch(stdout.String())[1]
	jar, err := cookiejar.New(nil)
	check(h.t, err)
	h.Client = &http.Client{Jar: jar, Timeout: patience}
	page, err := h.Client.Get(h.URL)
	check(h.t, err)
	check(h.t, page.Body.Close())
}

// Call calls one of the web host's own methods, such as session/create, and returns its value.
// The arguments are a value or JSON text.
func (h *Host) Call(method string, args any) json.RawMessage {
	h.t.Helper()
	value, err := h.Post(method, Row{"args": asJSON(args)})
	check(h.t, err)
	return value
}

// Post sends a payload to /api/<method> as the page would, and returns the value or the refusal.
func (h *Host) Post(method string, payload any) (json.RawMessage, error) {
	page, err := url.Parse(h.URL)
	if err != nil {
		return nil, err
	}
	body, err := json.Marshal(Row{"type": "client-request", "rpcId": rand.Text(), "method": method, "payload": asJSON(payload)})
	if err != nil {
		return nil, err
	}
	response, err := h.Client.Post("http://"+page.Host+"/api/"+method, "application/json", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if body, err = io.ReadAll(response.Body); err != nil {
		return nil, err
	}
	var reply struct {
		Result struct {
			OK    bool
			Value json.RawMessage
		}
	}
	if json.Unmarshal(body, &reply) != nil || !reply.Result.OK {
		return nil, fmt.Errorf("%s: %s: %s", method, response.Status, body)
	}
	return reply.Result.Value, nil
}

// NewSession creates an agent through the web host's API, with a preset such as "standard".
func (h *Host) NewSession(preset string) *Agent {
	h.t.Helper()
	var created struct{ SessionID string }
	request := Row{"cwd": h.Home.Workspace, "agentPreset": preset}
	check(h.t, json.Unmarshal(h.Call("session/create", Row{"request": request}), &created))
	return h.Agent(created.SessionID)
}
