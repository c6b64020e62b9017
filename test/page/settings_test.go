package page_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/tidwall/gjson"

	. "dsh-tool-search/test/harness"
	"dsh-tool-search/test/page/browser"
)

func tick(tool string) string       { return "[data-name='" + tool + "'] input" }
func group(server string) string    { return "[data-group=mcp__" + server + "__] .dts-group-head" }
func control(setting string) string { return "[id='dts-" + setting + "']" }

func TestSettingsPage(t *testing.T) {
	v := startVisit(t, Options{Config: `{"hideAbove": 0, "alwaysVisible": ["mcp__gone__tool"]}`})
	host := v.host

	v.step("presets' tools are listed before any session", func(t *testing.T) {
		view, err := host.Post("tool-search/view", Row{"filter": "bash"})
		var agents int
		host.Eval(`return ctx.get('agents').list().length`, nil, &agents)
		if err != nil || agents != 0 || !gjson.GetBytes(view, `list.groups.#(title=="Agent preset").rows.#(name=="bash").ticked`).Bool() {
			t.Fatalf("%d agents, %v, %s", agents, err, view)
		}
	})

	v.step("the routes refuse a caller without the cookie", func(t *testing.T) {
		page, _ := url.Parse(host.URL)
		post := func(client *http.Client, action, body string) int {
			response, err := client.Post("http://"+page.Host+"/api/tool-search/"+action, "application/json", strings.NewReader(body))
			if err != nil {
				t.Fatal(err)
			}
			defer response.Body.Close()
			return response.StatusCode
		}
		const call = `{"type":"client-request","rpcId":"1","payload":{}}`
		for _, action := range []string{"language", "view", "try", "save", "history", "forget"} {
			if stranger, user := post(&http.Client{}, action, call), post(host.Client, action, call); stranger != 401 || user != 200 {
				t.Errorf("%s answers %d without the cookie and %d with it", action, stranger, user)
			}
		}
		if status := post(host.Client, "save", "{"); status != http.StatusBadRequest {
			t.Errorf("a broken body gets %d", status)
		}
	})

	v.step("it counts, filters and shows foreign text as text", func(t *testing.T) {
		v.Open(host)
		v.OpenSettings()
		v.OpenSection("Tool Search")
		v.wantHidden("5")
		wantText(t, v.Text(".dts-summary ul"), "mail", "weather", "Agent preset")
		v.Fill("[name=filter]", "JUGGLE oranges")
		v.See(".dts-matches", ": 1")
		wantText(t, v.Text(".dts-tool"), markup+"\nJuggle "+markup)
		v.Fill("[name=filter]", "")
		v.See(group("mail"), "")
	})

	v.step("a query goes through tool_search, and its answer follows the settings", func(*testing.T) {
		v.Fill("[name=query]", "send an email")
		v.Press(kb.Enter)
		v.See(".dts-trial li:first-child", sendMail)
		v.See(".dts-trial li:first-child [data-tone]", "loaded")
		v.Click("[data-key=loadOnSearch] [role=switch]", "")
		v.See(".dts-trial li:first-child [data-tone]", "candidate")
		v.discard()
		v.See(".dts-trial li:first-child [data-tone]", "loaded")
	})

	v.step("a refused save names the key and the fix, and changes nothing", func(t *testing.T) {
		v.Click(".dts-advanced summary", "")
		v.Fill(control("maxResults"), "0")
		v.Click("[data-key=loadOnSearch] [role=switch]", "")
		v.save("refused")
		wantText(t, v.Text(".dts-save"), "Not saved", "maxResults: 0 is not valid; use a whole number from 1 to 50000, or leave the box empty")
		v.See(control("maxResults")+"[aria-invalid=true]", "")
		v.wantSaved(t, `{"alwaysVisible":["mcp__gone__tool"],"hideAbove":0}`)
		v.discard()
	})

	v.step("a stale tab doesn't overwrite a newer save", func(t *testing.T) {
		v.Fill(control("maxResults"), "2")
		const newer = `{"alwaysVisible":["mcp__gone__tool"],"hideAbove":0,"maxResults":7}`
		if err := host.SetConfig(newer); err != nil {
			t.Fatal(err)
		}
		v.save("refused")
		v.See(".dts-save", "changed somewhere else")
		v.wantSaved(t, newer)
		v.discard()
		v.Wait("the newer value", `(box) => document.querySelector(box).value === '7'`, control("maxResults"))
	})

	v.step("pins are made by keyboard and saved in a running turn", func(t *testing.T) {
		v.See(".dts-unknown", "mcp__gone__tool")
		v.Click(".dts-unknown button", "Remove")
		v.Focus(group("mail") + " button")
		v.Press(kb.Enter)
		v.See(tick(sendMail), "")
		v.Press(kb.Tab + kb.Tab + " ")
		v.wantHidden("4")
		v.Click(group("weather")+" input", "")
		v.wantHidden("2")
		v.Fill(control("maxResults"), "")

		sidecar := host.SidecarPID()
		asked, saved := make(chan struct{}), make(chan struct{})
		wait := host.NewSession("standard").Begin("Go.", After(func() { close(asked); <-saved }, Call("tool_list", nil)))
		<-asked
		func() {
			defer close(saved)
			v.save("saved")
		}()
		turn := wait()
		if turn.End != "completed" || turn.Requests[0].Declares(sendMail) || !turn.Last().Declares(sendMail) || host.SidecarPID() != sidecar {
			t.Fatalf("the turn ended %s with %v", turn.End, turn.Last().ToolNames())
		}
		v.wantSaved(t, `{"alwaysVisible":["mcp__mail__send_email","mcp__weather__*"],"hideAbove":0}`)
	})

	v.step("controls are disabled during a save, and one that fails says so", func(t *testing.T) {
		host.Eval(`const editor = ctx.get('configEditor')
			editor.edit = () => new Promise((_, reject) => {
				globalThis.failSave = () => { delete editor.edit; reject(new Error('the disk is full')) }
			})`, nil, nil)
		v.Click("[name=restore]", "")
		v.wantHidden("5")
		v.Click("[name=save]", "")
		v.See("[name=filter]:disabled", "")
		if enabled := v.Count(".dts-page :is(button, input, select, textarea):enabled"); enabled > 0 {
			t.Errorf("%d controls are enabled", enabled)
		}
		Eventually(t, "the save", func() (failed bool) {
			host.Eval(`globalThis.failSave?.(); return Boolean(globalThis.failSave)`, nil, &failed)
			return failed
		})
		v.See("[data-outcome=refused]", "the disk is full")
		v.discard()
	})

	v.step("an outage is told, and the page recovers", func(*testing.T) {
		host.Home.RemoveSidecar()
		host.KillSidecar()
		v.Fill("[name=filter]", "inbox")
		v.See(".dts-failure", "is missing")
		v.Wait("the failure to be on screen", `() => {
			const failure = document.querySelector('.dts-failure'), { x, y } = failure.getBoundingClientRect()
			return document.elementFromPoint(x + 4, y + 4) === failure
		}`)
		host.Home.RestoreSidecar()
		Eventually(v.now, "the sidecar", func() bool { _, err := host.Post("tool-search/view", nil); return err == nil })
		v.Click("[name=retry]", "")
		v.See(tick(readMail), "")
	})

	v.step("the section goes and comes with the plugin", func(*testing.T) {
		host.SetEnabled("tool-search", false)
		v.Wait("the section and its style to go", `() => !document.querySelector('.dts-page') && !document.head.textContent.includes('.dts-page')`)
		host.SetEnabled("tool-search", true)
		v.OpenSection("Tool Search")
		v.wantHidden("2")
	})

	v.step("after a restart, a new session's first request has the pins", func(t *testing.T) {
		browser.Eval[any](v.Tab, `() => location.assign('about:blank')`)
		host.Restart()
		first := host.NewSession("standard").Run("Hello.").Requests[0]
		if !first.Declares(sendMail) || !first.Declares(forecast) || !first.Declares(alerts) || !first.Declares("bash") || first.Declares(readMail) {
			t.Fatal(first.ToolNames())
		}
	})
}
