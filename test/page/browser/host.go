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
	tab.Click("button", "Continue")
}

// Reopen loads the page of a host whose notice has been seen.
func (tab *Tab) Reopen(host *harness.Host) {
	tab.T.Helper()
	run(tab, "opening the page", chromedp.Navigate(host.URL))
}

// OpenSettings opens the host's settings dialog. The host must be in English.
func (tab *Tab) OpenSettings() {
	tab.T.Helper()
	// The page opens a session as it starts, which closes the dialog.
	tab.See(composer, "")
	tab.Click("button", "More")
	tab.Click("[role=menuitem]", "Settings")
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
	tab.Click("button[aria-label='Send message']", "")
}
