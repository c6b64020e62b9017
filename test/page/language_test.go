package page_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	. "dsh-tool-search/test/harness"
	"dsh-tool-search/test/page/browser"
)

func (v *visit) wantDescribed(session, want string) {
	v.now.Helper()
	Eventually(v.now, "/tools to be described with "+want, func() bool {
		return strings.Contains(string(v.host.Call("commands/list", Row{"agentId": session})), want)
	})
}

func TestChineseHolds(t *testing.T) {
	v := startVisitIn(t, "zh-CN", Options{})
	host := v.host
	// wantLanguages checks a new session: /tools is Chinese, and the model reads what the page's preview says it will.
	wantLanguages := func(t *testing.T, modelReads string) {
		agent := host.NewSession("standard")
		v.wantDescribed(agent.ID, "已加载和隐藏的工具")
		wantText(t, agent.Command("/tools").Text, "已加载 0 个")
		result := agent.Run("你好。", Call("tool_search", Row{"queries": []string{sendMail}})).Results[0].Text
		wantText(t, result, modelReads)
		wantText(t, ask(t, host, "try", Row{"query": sendMail, "pageLocale": "zh"}).Get("text").Str, result)
	}
	const english, chinese = "Call loaded tools", "调用已加载"

	v.step("a Chinese browser gets a Chinese report, and a preview of the model's English", func(t *testing.T) {
		v.Open(host)
		v.Send("/tools")
		v.See(".dts-report", "已加载 0 个")
		v.OpenSettings()
		v.OpenSection("工具搜索")
		v.Fill("[name=query]", sendMail)
		v.Press(kb.Enter)
		v.Click(".dts-trial summary", "模型读到的内容")
		v.See(".dts-trial pre", english)
		wantLanguages(t, english)
	})

	v.step("that holds when the plugin is switched off and on", func(t *testing.T) {
		host.SetEnabled("tool-search", false)
		v.Wait("the section to go", `() => !document.querySelector('.dts-page')`)
		host.SetEnabled("tool-search", true)
		v.OpenSection("工具搜索")
		wantLanguages(t, english)
	})

	v.step("a chosen language reaches the model", func(t *testing.T) {
		v.Click("nav button", "通用设置")
		v.Click("button", "中文")
		v.Click("[role^=menuitem]", "English")
		v.Click("button", "English")
		v.Click("[role^=menuitem]", "中文")
		Eventually(t, "the choice to be saved", func() bool {
			return strings.Contains(ask(t, host, "try", Row{"query": sendMail}).Get("text").Str, chinese)
		})
		browser.Eval[any](v.Tab, `() => location.assign('about:blank')`)
	})

	offAndOn := func() {
		host.SetEnabled("tool-search", false)
		host.SetEnabled("tool-search", true)
	}
	v.step("it holds after off and on", func(t *testing.T) {
		offAndOn()
		wantLanguages(t, chinese)
	})
	v.step("it holds after a restart, and after off and on without a session", func(t *testing.T) {
		host.Restart()
		wantLanguages(t, chinese)
		host.Restart()
		offAndOn()
		wantLanguages(t, chinese)
	})
}
