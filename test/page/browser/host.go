package browser

import (
	"github.com/chromedp/chromedp"

	"dsh-tool-search/test/harness"
)

const composer = "[data-composer-input][contenteditable=true]"

// Open loads the host's page for the first time, and puts its notice away.
func (tab *Tab) Open(host *harness.Host) {
	tab.T.Helper()
	host.Call("workspace/create", harness.Row{"request": harness.Row{"path": host.Home.Workspace}})
	tab.Reopen(host)
	tab.Click("button", tab.word("Continue", "继续"))
}

// Reopen loads the page of a host whose notice has been seen.
func (tab *Tab) Reopen(host *harness.Host) {
	tab.T.Helper()
	run(tab, "opening the page", chromedp.Navigate(host.URL))
}

// OpenSettings opens the host's settings dialog.
func (tab *Tab) OpenSettings() {
	tab.T.Helper()
	// The page opens a session as it starts, which closes the dialog.
	tab.See(composer, "")
	tab.Click("button", tab.word("More", "更多"))
	tab.Click("[role=menuitem]", tab.word("Settings", "设置"))
}

// OpenSection goes to the plugin's section of that dialog, by its label, and waits until it can be used.
func (tab *Tab) OpenSection(label string) {
	tab.T.Helper()
	tab.Click("nav button", label)
	tab.See(".dts-page:enabled .dts-summary", "")
}

// Send sends a message or a command from the composer.
func (tab *Tab) Send(message string) {
	tab.T.Helper()
	tab.Fill(composer, message)
	tab.Click("button[aria-label='"+tab.word("Send message", "发送消息")+"']", "")
}

// word picks one of the host's own words, in the language that its page is in.
func (tab *Tab) word(english, chinese string) string {
	tab.T.Helper()
	tab.See("button", "")
	if Eval[bool](tab, `() => document.documentElement.lang.startsWith('zh')`) {
		return chinese
	}
	return english
}
