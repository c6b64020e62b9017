package page_test

import (
	"path/filepath"
	"testing"

	. "dsh-tool-search/test/harness"
)

func TestHistoryAndHabits(t *testing.T) {
	v := startVisit(t, Options{Patch: []Row{
		Insert("mcp-crm", "@deepseek-ai/dsh-mcp-client", Row{"transport": "stdio", "serverName": "crm", "command": "false"}),
	}})
	host := v.host
	reopen := func() {
		v.Click("nav button", "General")
		v.OpenSection("Tool Search")
	}
	startsWith := func(tool string) bool { return host.NewSession("standard").Run("Hello.").Requests[0].Declares(tool) }

	v.step("the preview follows the chosen preset", func(*testing.T) {
		v.Open(host)
		v.OpenSettings()
		v.OpenSection("Tool Search")
		v.See(".dts-history", "Nothing yet")
		v.See("[data-use=down] dd", "crm")
		v.choose("[name=preset]", "PTC mode")
		v.See(".dts-aside", "runs in Code Mode")
		v.wantHidden("0")
		v.choose("[name=preset]", "Standard mode")
		v.wantHidden("5")
	})

	v.step("a loss is shown as a loss", func(*testing.T) {
		host.NewSession("standard").Run("Look around.", Call("tool_list", nil))
		reopen()
		v.See("[data-figure=netLoss]", "Net tokens lost")
		v.See("[data-figure=detours]", "1")
		v.See(".dts-chart .dts-loss", "lost")
		v.Click(".dts-history summary", "")
		v.See(".dts-history details p", "1/50 on DeepSeek Flash, 1/30 on Pro")
	})

	v.step("it shows what was used and learned, and a session in that workspace", func(t *testing.T) {
		for range 2 {
			host.NewSession("standard").Run("Write.", load(sendMail, forecast), Call(sendMail, nil).And(forecast, nil))
		}
		reopen()
		v.See("[data-use=mostUsed] li", sendMail+"2")
		v.See("[data-use=unused] dd", "odd")
		v.See("[data-learned="+sendMail+"]", "called in 2 of the last 2 sessions")
		v.choose("[name=workspace]", filepath.Base(host.Home.Workspace))
		v.wantHidden("3")
		wantText(t, host.NewSession("standard").Command("/tools").Text, "0 loaded, 3 hidden")
		v.wantContrast(t, ".dts-page")
	})

	v.step("one tool can be forgotten", func(t *testing.T) {
		v.Click("[data-learned="+sendMail+"] button", "")
		v.wantHidden("4")
		if startsWith(sendMail) || !startsWith(forecast) {
			t.Error("the wrong tool was forgotten")
		}
	})

	v.step("without learning it says nothing of use", func(*testing.T) {
		v.Click("[data-key=learn] [role=switch]", "")
		v.save("saved")
		v.See(".dts-learned", "Learning is off")
		v.Wait("no word of use", `() => !document.querySelector('[data-use=mostUsed], [data-use=unused]')`)
		v.Click("[data-key=learn] [role=switch]", "")
		v.save("saved")
	})

	v.step("all can be forgotten", func(t *testing.T) {
		v.Click("[name=forget]", "")
		v.See(".dts-learned", "Nothing has been learned")
		v.wantHidden("5")
		if startsWith(forecast) {
			t.Error("a session still starts with", forecast)
		}
	})
}
