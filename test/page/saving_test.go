package page_test

import (
	"strings"
	"testing"

	. "dsh-tool-search/test/harness"
	"dsh-tool-search/test/page/browser"
)

func TestASaveLosesNothing(t *testing.T) {
	v := startVisit(t, Options{Config: `{"hideAbove": 0, "alwaysVisible": ["mcp__weather__*"]}`})
	host := v.host
	path := host.Home.ProfilePath("cordis.patch.yml")
	// The host keeps its other settings in the same file.
	var otherRows string
	// editByHand waits until the host has read the file, and then opens the page again.
	editByHand := func(t *testing.T, config, sign string) {
		write(t, path, otherRows+"# Mine.\n- id: tool-search\n  config:\n"+config)
		Eventually(t, "the host to read the file", func() bool { return strings.Contains(ask(t, host, "view", nil).Raw, sign) })
		v.Click("nav button", "General")
		v.OpenSection("Tool Search")
		v.Click(".dts-advanced summary", "")
	}

	v.step("unticking and ticking a tool changes nothing, even after another tab's save", func(t *testing.T) {
		v.Open(host)
		v.OpenSettings()
		v.OpenSection("Tool Search")
		v.Click(group("weather")+" button", "")
		v.Click(tick(alerts), "")
		v.wantHidden("4")
		v.Click(tick(alerts), "")
		v.See("[data-outcome=clean]", "")
		setConfig(t, host, `{"hideAbove": 0}`)
		v.Fill("[name=filter]", "mcp")
		v.wantHidden("5")
		v.See("[data-outcome=clean]", "")
	})

	v.step("a stale tab restores no defaults over newer pins", func(t *testing.T) {
		setConfig(t, host, `{"hideAbove": 0, "alwaysVisible": ["mcp__mail__*"]}`)
		v.Click("[name=restore]", "")
		v.wantHidden("3")
		const newer = `{"alwaysVisible":["mcp__weather__*"],"hideAbove":0}`
		setConfig(t, host, newer)
		v.Click("[name=restore]", "")
		v.save("refused")
		v.wantSaved(t, newer)
		v.discard()
	})

	v.step("a server's tick under a filter pins what is shown, and an exact list keeps the core tools", func(t *testing.T) {
		v.Click("[data-key=alwaysAllowPresetTools] [role=switch]", "")
		v.Fill("[name=filter]", "inbox newest")
		v.See(".dts-matches", ": 1")
		v.Click(group("mail")+" input", "")
		v.Click("[data-key=respectAlwaysVisible] [role=switch]", "")
		v.save("saved")
		first := host.NewSession("standard").Run("Hello.").Requests[0]
		if !first.Declares("bash") || !first.Declares(readMail) || first.Declares(sendMail) {
			t.Error(first.ToolNames())
		}
		if !browser.Eval[bool](v.Tab, `() => document.querySelector('.dts-save').contains(document.activeElement)`) {
			t.Error("the focus has left the page")
		}
	})

	v.step("a save whose reply is lost is still told as saved", func(*testing.T) {
		browser.Eval[any](v.Tab, `() => {
			const real = fetch
			window.fetch = async (...call) => {
				const response = await real(...call)
				if (!String(call[0].url ?? call[0]).endsWith('tool-search/save')) return response
				window.fetch = real
				window.replyLost = true
				throw new TypeError('the connection was lost')
			}
		}`)
		v.Click("[data-key=learn] [role=switch]", "")
		v.save("saved")
		v.Wait("the reply to have been lost", `() => window.replyLost === true`)
	})

	const budgets = "    budgets:\n      maxListLimit: !!js 100 + 1\n      maxLoadBatch: "
	v.step("a save keeps the expressions and comments beside it", func(t *testing.T) {
		setConfig(t, host, `{}`)
		otherRows = read(t, path)
		editByHand(t, budgets+"2\n", "101")
		v.Fill(control("budgets.maxLoadBatch"), "3")
		v.save("saved")
		wantText(t, read(t, path), "# Mine.\n- id: tool-search\n  config:\n"+budgets+"3\n")
	})

	v.step("it warns before it drops a comment", func(t *testing.T) {
		editByHand(t, budgets+"77777 # Ask Mei first.\n", "77777")
		v.Fill(control("maxResults"), "2")
		v.See(".dts-save", "“# Ask Mei first.”")
		v.See("[name=save]", "Save anyway")
		v.wantContrast(t, ".dts-page")
		v.save("saved")
	})

	v.step("after a typo it shows the settings in force, and leaves the file alone", func(t *testing.T) {
		editByHand(t, "    maxResults: 9\n    alwaysVisibel: [mcp__mail__*]\n", "alwaysVisibel")
		v.See(".dts-save", "did you mean alwaysVisible?")
		v.Wait("the value in force", `(box) => document.querySelector(box).value === '2'`, control("maxResults"))
		v.Fill(control("maxResults"), "4")
		v.save("refused")
		wantText(t, read(t, path), "maxResults: 9")
	})

	v.step("a save doesn't undo an edit that the host has yet to read", func(t *testing.T) {
		setConfig(t, host, `{}`)
		revision := ask(t, host, "view", nil).Get("revision").Str
		write(t, path, otherRows+"- id: tool-search\n  config: {maxQueryChars: 7}\n")
		answer := ask(t, host, "save", Row{"revision": revision, "changes": Row{"maxResults": "2"}})
		wantText(t, answer.Get("faults.0.text").Str, "changed somewhere else")
	})
}
