package page_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	. "dsh-tool-search/test/harness"
	"dsh-tool-search/test/page/browser"
)

const slowTool = "mcp__slow__wait"

func card(tool string) string { return ".dts-card[data-tool=" + tool + "]" }

func (v *visit) openCard(tool, subject string) {
	v.now.Helper()
	v.Click(card(tool)+" [aria-expanded=false]", subject)
}

func TestConversation(t *testing.T) {
	v := startVisit(t, Options{
		Config: `{"delivery": "inline", "maxResults": 1}`, Servers: []string{Everything},
		Tools: []Tool{{Name: slowTool, Description: "Wait for ever.", Hang: true}},
	})
	const tinyImage = "mcp__everything__get-tiny-image"
	host := v.host
	script := host.Model.ScriptNext(
		Call("tool_search", Row{"queries": []string{"send an email zyzzyva"}}).And("tool_search", Row{"q": "juggle oranges"}),
		Call("tool_list", nil).And("tool_list", Row{"category": "weather", "limit": 1}).And("tool_list", Row{"view": "state"}).And("tool_load", Row{"names": []string{"no_such_tool"}}),
		load(tinyImage, "bash"),
		Call("tool_call", Row{"name": sendMail, "arguments": Row{"text": markup}}).And("tool_call", Row{"name": tinyImage, "arguments": Row{}}),
		Say("All sent."))

	v.step("/tools answers in a blank session", func(*testing.T) {
		v.Open(host)
		v.Fill("[data-composer-input]", "/tools")
		v.See("[role=option]", "loaded and hidden tools")
		// The first picks the command from the menu, which leaves room for more words.
		v.Press(kb.Enter)
		v.Press(kb.Enter)
		v.See(".dts-report", "weather (2): get_alerts, get_forecast")
	})

	v.step("a search has a card", func(t *testing.T) {
		v.Send("Write to the team.")
		v.See("p", "All sent.")
		v.Click("button, [role=button]", "Completed")
		v.Click("button, [role=button]", "Called tools")
		v.openCard("tool_search", "send an email zyzzyva")
		v.See(card("tool_search")+" li", sendMail)
		wantText(t, v.Text(card("tool_search")), "1 loaded", "Send an email message to a recipient.\nloaded", "No tool mentions: zyzzyva")
		v.openCard("tool_search", "juggle oranges")
		v.See(card("tool_search")+" li", "Juggle "+markup)
	})

	v.step("the first note is neither the title nor the user's words", func(t *testing.T) {
		wantText(t, script.Requests()[0].Text(), "<tool-search>")
		wantText(t, browser.Eval[string](v.Tab, `() => document.title`), "Write to the team")
		if page := v.Text("body"); strings.Contains(page, "tool-search>") || v.Count(".dts-note, .dts-report") > 0 {
			t.Error(page)
		}
	})

	v.step("a list, a load and a refusal have cards", func(*testing.T) {
		v.openCard("tool_list", "state")
		v.See(card("tool_list")+" pre", "selected (2)")
		v.openCard("tool_list", "weather1 more on later pages")
		v.openCard("tool_list", "")
		v.See(card("tool_list")+" li", "weather2 hidden")
		v.openCard("tool_load", tinyImage)
		v.See(card("tool_load")+" li:first-child [data-tone]", "loaded")
		v.See(card("tool_load")+" li", "bashvisible")
		v.openCard("tool_load", "no_such_toolfailed")
		v.See(card("tool_load")+" .dts-error", "No tool is named")
	})

	v.step("tool_call shows the inner tool and its result", func(*testing.T) {
		v.openCard("tool_call", sendMail)
		v.See(card("tool_call")+" pre", sendMail+` ran with {"text":"<b class=`)
		v.openCard("tool_call", tinyImage)
		v.Wait("the image", `() => document.querySelector('.dts-card img')?.naturalWidth > 0`)
	})

	v.step("/tools answers in the conversation", func(*testing.T) {
		v.Send("/tools")
		v.Click("[aria-expanded=false]", "3 loaded")
		v.See("pre", "weather (2): get_alerts, get_forecast")
	})

	v.step("a named tool, an obstacle and a stopped call are told", func(t *testing.T) {
		setConfig(t, host, `{"delivery": "inline", "maxResults": 1, "budgets": {"maxActiveTools": 4}}`)
		host.Model.Script(script.Session(),
			Call("tool_search", Row{"queries": []string{forecast}}), Call("tool_call", Row{"name": slowTool, "arguments": Row{}}))
		v.Send("Now run " + slowTool + ".")
		Eventually(t, "the slow tool", func() bool { return slices.Contains(host.Ran(), slowTool) })
		v.Click("button[aria-label='Stop generating']", "")
		v.Click("[aria-expanded=false]", "Called tools")
		v.See(".dts-note", "Loaded wait")
		v.See(card("tool_call"), slowTool+"stopped")
		v.openCard("tool_search", forecast+"incomplete")
		v.See(".dts-obstacle", "maxActiveTools")
		v.wantContrast(t, ".dts-card")
		setConfig(t, host, `{"delivery": "inline", "maxResults": 1}`)
	})

	describedAs := func(want string) { v.wantDescribed(script.Session(), want) }

	v.step("everything follows the host into Chinese", func(t *testing.T) {
		describedAs("loaded and hidden tools")
		v.OpenSettings()
		v.Click("button", "English")
		v.Click("[role^=menuitem]", "中文")
		v.OpenSection("工具搜索")
		wantText(t, v.Text(".dts-page"), "每次请求节省的 token", "查找时加载", "DSH 与插件")
		v.See(card("tool_search"), "已加载 1 个")
		describedAs("已加载和隐藏的工具")
		agent := host.Agent(script.Session())
		wantText(t, agent.Command("/tools").Text, "已加载 4 个")
		wantText(t, agent.Run("Again.").Last().Tool("tool_search").Description, "Find and load")
		wantText(t, host.NewSession("standard").Run("你好。").Last().Tool("tool_search").Description, "查找并加载")
	})

	v.step("a refusal is in Chinese too", func(*testing.T) {
		v.Click(".dts-advanced summary", "")
		v.Fill(control("budgets.maxLoadBatch"), "many")
		v.save("refused")
		v.See(".dts-save", `budgets.maxLoadBatch："many" 无效`)
		v.discard()
	})

	v.step("the locale key outranks the host", func(t *testing.T) {
		v.Focus(control("locale"))
		v.Press(kb.ArrowDown)
		v.save("saved")
		v.wantSaved(t, `{"delivery":"inline","locale":"en","maxResults":1}`)
		v.See(".dts-page h2", "Tool Search")
		wantText(t, v.Text(".dts-page"), "Tokens saved", "Load on search", "Saved")
		v.See("nav button", "Tool Search")
		v.See(card("tool_search"), "1 loaded")
		describedAs("loaded and hidden tools")
	})

	v.step("the search's other name has its card", func(*testing.T) {
		host.Model.RejectIf(func(request *Request) string {
			if request.Declares("tool_search") {
				return "The function name tool_search is reserved."
			}
			return ""
		})
		v.Press(kb.Escape)
		host.Model.Script(script.Session(), Call("dsh_tool_search", Row{"queries": []string{"storm warnings"}}), Say("Found them."))
		v.Send("Any storms?")
		v.See("p", "Found them.")
		v.Wait("the card", `(card) => document.querySelector(card)?.textContent.includes('Search toolsstorm warnings') ?? false`, card("dsh_tool_search"))
	})

	v.step("no word is missing", func(t *testing.T) { checkWords(t, v.Tab) })
}
