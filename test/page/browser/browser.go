// Package browser drives the web host's page in headless Chromium, for the page's tests and its benchmark.
package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"dsh-tool-search/test/harness"
)

const patience = 30 * time.Second

// A Tab is the one tab of a browser. Whatever goes wrong calls T.Fatalf.
type Tab struct {
	// T may be changed to a subtest's.
	T   harness.T
	ctx context.Context

	mu     sync.Mutex
	errors []string
}

// Start starts the browser that CHROMIUM names, or else a Chromium on the path.
func Start(t harness.T) *Tab {
	t.Helper()
	return StartIn(t, "en-US")
}

// StartIn starts a browser whose user prefers a language.
func StartIn(t harness.T, language string) *Tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(find(t)), chromedp.DisableGPU, chromedp.WindowSize(1100, 1000),
		chromedp.Flag("accept-lang", language),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("force-prefers-reduced-motion", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(allocator)
	t.Cleanup(closeTab)
	tab := &Tab{T: t, ctx: ctx}
	// The first call binds the browser to its context, so it can have no timeout.
	tab.check("starting Chromium", chromedp.Do(ctx))
	go tab.collectErrors(chromedp.Console(ctx))
	return tab
}

func find(t harness.T) string {
	t.Helper()
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	if named := os.Getenv("CHROMIUM"); named != "" {
		names = []string{named}
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatalf("no Chromium was found as %q: install it (on Debian, apt-get install chromium), or set CHROMIUM to its path", names)
	return ""
}

func (tab *Tab) collectErrors(messages func(yield func(chromedp.ConsoleMessage, error) bool)) {
	for message := range messages {
		// Failed requests are left out: the host's page makes them whenever the host restarts.
		if message.IsException() || (message.Type == chromedp.ConsoleError && message.Source == "") {
			tab.mu.Lock()
			tab.errors = append(tab.errors, message.Text)
			tab.mu.Unlock()
		}
	}
}

// TakeErrors returns what scripts have thrown or logged as errors since the last call.
func (tab *Tab) TakeErrors() []string {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	errors := tab.errors
	tab.errors = nil
	return errors
}

func (tab *Tab) check(doing string, err error) {
	tab.T.Helper()
	if err != nil {
		tab.T.Fatalf("%s: %v", doing, err)
	}
}

func run[T any](tab *Tab, doing string, action chromedp.Action[T]) T {
	tab.T.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	tab.check(doing, err)
	return result
}

// Eval calls a JavaScript function in the page and waits for its result.
func Eval[T any](tab *Tab, function string, args ...any) T {
	tab.T.Helper()
	encoded, err := json.Marshal(append([]any{}, args...))
	tab.check("encoding arguments", err)
	return run(tab, function, chromedp.Evaluate[T](fmt.Sprintf("(%s)(...%s)", function, encoded), chromedp.EvalAwaitPromise))
}

// Wait calls a JavaScript function until it returns true.
func (tab *Tab) Wait(what, function string, args ...any) {
	tab.T.Helper()
	for deadline := time.Now().Add(patience); !Eval[bool](tab, function, args...); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			tab.T.Fatalf("gave up waiting for %s\nerrors: %q\nthe page says:\n%s", what, tab.TakeErrors(), tab.Text("body"))
		}
	}
}

const matching = `[...document.querySelectorAll(selector)].filter((e) => e.checkVisibility() && e.textContent.includes(text))`

// See waits for a visible element that matches the selector and holds the text, which may be empty.
func (tab *Tab) See(selector, text string) {
	tab.T.Helper()
	tab.Wait(selector+" "+text, `(selector, text) => `+matching+`.length > 0`, selector, text)
}

// Count returns the number of elements that match the selector.
func (tab *Tab) Count(selector string) int {
	tab.T.Helper()
	return Eval[int](tab, `(selector) => document.querySelectorAll(selector).length`, selector)
}

// Text returns the text of the first element that matches the selector, as it is shown.
func (tab *Tab) Text(selector string) string {
	tab.T.Helper()
	return Eval[string](tab, `(selector) => document.querySelector(selector).innerText`, selector)
}

// Click clicks, with the mouse, the last element that See would find, once it is enabled and nothing covers it.
func (tab *Tab) Click(selector, text string) {
	tab.T.Helper()
	// An answer can move the element between the aim and the click.
	for range 3 {
		tab.Wait("a click on "+selector+" "+text, aim, selector, text)
		at := Eval[[]float64](tab, `() => aimed.at`)
		run(tab, "clicking "+selector, chromedp.MouseClickXY(at[0], at[1]))
		if Eval[bool](tab, `() => aimed.hit`) {
			return
		}
	}
	tab.T.Fatalf("could not hit %s %s", selector, text)
}

const aim = `async (selector, text) => {
	const element = ` + matching + `.at(-1)
	if (!element || element.matches(':disabled')) return false
	element.scrollIntoView({ block: 'center', behavior: 'instant' })
	const middle = ({ x, y, width, height } = element.getBoundingClientRect()) => [x + width / 2, y + height / 2]
	const aimed = (window.aimed = { at: middle(), hit: false })
	addEventListener('pointerdown', ({ target }) => (aimed.hit = element.contains(target)), { capture: true, once: true })
	await new Promise(requestAnimationFrame)
	return String(middle()) === String(aimed.at) && element.contains(document.elementFromPoint(...aimed.at))
}`

// Fill replaces the text of a box.
func (tab *Tab) Fill(selector, text string) {
	tab.T.Helper()
	tab.Click(selector, "")
	Eval[chromedp.Void](tab, `() => document.execCommand('selectAll')`)
	if text == "" {
		tab.Press(kb.Backspace)
		return
	}
	_, err := chromedp.Call(tab.ctx, input.InsertText, input.InsertTextParams{Text: text})
	tab.check("typing in "+selector, err)
}

// Press sends keys, such as kb.Enter, to whatever has the focus.
func (tab *Tab) Press(keys string) {
	tab.T.Helper()
	run(tab, "pressing keys", chromedp.KeyEvent(keys))
}

// Focus moves the focus to an element.
func (tab *Tab) Focus(selector string) {
	tab.T.Helper()
	run(tab, "focusing "+selector, chromedp.Focus(chromedp.CSS(selector)))
}

// Screenshot returns a PNG of the first element that matches the selector.
func (tab *Tab) Screenshot(selector string) []byte {
	tab.T.Helper()
	return run(tab, "taking a screenshot", chromedp.Screenshot(chromedp.CSS(selector)))
}
