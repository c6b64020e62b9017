package page_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"gopkg.in/yaml.v3"

	. "dsh-tool-search/test/harness"
	"dsh-tool-search/test/page/browser"
)

const (
	sendMail = "mcp__mail__send_email"
	readMail = "mcp__mail__read_inbox"
	forecast = "mcp__weather__get_forecast"
	alerts   = "mcp__weather__get_alerts"

	// If this were ever taken for HTML, there would be an element with the class injected.
	markup     = `<b class="injected">bold</b>`
	markupTool = "mcp__odd__" + markup
)

// officeTools are large enough to be worth hiding.
func officeTools() []Tool {
	schema := json.RawMessage(`{"type":"object","properties":{"text":{"type":"string","description":"` + strings.Repeat("Any text. ", 450) + `"}}}`)
	return []Tool{
		{Name: sendMail, Description: "Send an email message to a recipient.", Parameters: schema},
		{Name: readMail, Description: "Read the newest messages of the inbox.", Parameters: schema},
		{Name: forecast, Description: "Get the weather forecast for a city.", Parameters: schema},
		{Name: alerts, Description: "List the storm warnings of a region.", Parameters: schema},
		{Name: markupTool, Description: "Juggle " + markup + " oranges."},
	}
}

// A visit is one host and one browser, which a test's steps share because both are slow to start.
type visit struct {
	*browser.Tab
	host *Host
	test *testing.T
	now  *currentStep
}

// currentStep sends the harness's failures to the step that is running.
type currentStep struct{ *testing.T }

func startVisit(t *testing.T, options Options) *visit { return startVisitIn(t, "en-US", options) }

func startVisitIn(t *testing.T, language string, options Options) *visit {
	t.Parallel()
	now := &currentStep{t}
	options.Web, options.Tools = true, append(officeTools(), options.Tools...)
	return &visit{Tab: browser.StartIn(now, language), host: Start(now, options), test: t, now: now}
}

// step builds on those before it, so the first to fail ends the test.
func (v *visit) step(name string, body func(t *testing.T)) {
	passed := v.test.Run(name, func(t *testing.T) {
		v.now.T = t
		defer func() { v.now.T = v.test }()
		body(t)
		if errors := v.TakeErrors(); len(errors) > 0 {
			t.Errorf("the page logged errors: %q", errors)
		}
		if v.Count(".injected") > 0 {
			t.Error("a tool's text was taken for HTML")
		}
	})
	if !passed {
		v.test.FailNow()
	}
}

func (v *visit) wantSaved(t *testing.T, want string) {
	t.Helper()
	file, err := os.ReadFile(v.host.Home.ProfilePath("cordis.patch.yml"))
	var rows []struct {
		ID     string
		Config map[string]any
	}
	if err != nil || yaml.Unmarshal(file, &rows) != nil {
		t.Fatalf("can't read the patch file: %v\n%s", err, file)
	}
	got := []byte("{}")
	for _, row := range rows {
		if row.ID == "tool-search" {
			got, _ = json.Marshal(row.Config)
		}
	}
	if string(got) != want {
		t.Fatalf("the file has %s, want %s", got, want)
	}
}

func (v *visit) save(outcome string) {
	v.now.Helper()
	v.Click("[name=save]", "")
	v.See(".dts-page:enabled [data-outcome="+outcome+"]", "")
}

func (v *visit) discard() {
	v.now.Helper()
	v.Click("[name=discard]", "")
	v.See(".dts-page:enabled [data-outcome=clean]", "")
}

func (v *visit) wantHidden(count string) {
	v.now.Helper()
	v.Wait(count+" hidden tools", `(count) => document.querySelector('[data-figure=hidden] dd')?.innerText === count`, count)
}

// ask calls one of the page's routes, as the browser would.
func ask(t *testing.T, host *Host, action string, params Row) gjson.Result {
	t.Helper()
	answer, err := host.Post("tool-search/"+action, params)
	if err != nil {
		t.Fatal(err)
	}
	return gjson.ParseBytes(answer)
}

func setConfig(t *testing.T, host *Host, config string) {
	t.Helper()
	if err := host.SetConfig(config); err != nil {
		t.Fatal(err)
	}
}

// choose picks an option of a list by its label. A headless browser draws no list to click in.
func (v *visit) choose(list, label string) {
	v.now.Helper()
	v.Wait("the option "+label, `(list, label) => {
		const option = [...document.querySelectorAll(list + ' option')].find((option) => option.text === label)
		if (!option) return false
		option.selected = true
		return option.parentElement.dispatchEvent(new Event('change', { bubbles: true }))
	}`, list, label)
}

func wantText(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Fatalf("want %q in:\n%s", want, got)
		}
	}
}

func load(names ...string) Response { return Call("tool_load", Row{"names": names}) }
