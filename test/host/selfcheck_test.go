package host_test

import (
	"slices"
	"strings"
	"testing"

	. "dsh-tool-search/test/harness"
)

// realService is JavaScript for a service itself, which every context's view of it reads from.
func realService(name string) string { return `ctx.get('` + name + `')[Symbol.for('cordis.original')]` }

func wantOneLine(t *testing.T, host *Host, part string) {
	t.Helper()
	host.WaitStderr(part)
	if strings.Count(host.Stderr(), "dsh-tool-search: ") != 1 {
		t.Fatal(host.Stderr())
	}
}

// wantLeftAlone plays a turn, and checks that it went as it would without the plugin.
func wantLeftAlone(t *testing.T, agent *Agent) {
	t.Helper()
	turn := agent.Run("Go on.", Call(sendMail, nil))
	wantRan(t, turn.Results[0])
	for _, request := range turn.Requests {
		if wantDeclared(t, request, sendMail, readMail, createEvent, forecast); request.Declares("tool_load") {
			t.Fatal("an entry tool was left behind")
		}
	}
}

func TestAHostThatLacksSomethingIsLeftAlone(t *testing.T) {
	host, _ := office(t, Options{})
	// Each fault is put in place while the plugin is off, and taken out again.
	for _, fault := range []struct{ service, method, replacement, line string }{
		{"tools", "restrict", `undefined`, "this host lacks tools.restrict"},
		{"tools", "restrict", `() => () => {}`, "the host ignores tools.restrict"},
		{"tools", "restrict", `function (filter) { if (filter.deny) throw new Error('no deny'); return real.call(this, filter) }`, "no deny"},
		{"tools", "register", `function (tool) { if (tool.name === 'tool_load') throw new Error('no room'); return real.call(this, tool) }`, "no room"},
		{"sessionQuery", "observeSession", `() => { throw new Error('no log') }`, "no log"},
	} {
		host.SetEnabled("tool-search", false)
		before := len(host.Stderr())
		host.Eval(`const service = `+realService(fault.service)+`, real = service[args]
			service[args] = `+fault.replacement+`
			globalThis.mend = () => { service[args] = real }`, fault.method, nil)
		host.SetEnabled("tool-search", true)
		agent := host.NewAgent()
		wantLeftAlone(t, agent)
		wantNoText(t, agent.Requests()[0].Text(), "tools are hidden")
		if host.WaitStderr(fault.line); strings.Count(host.Stderr()[before:], "\n") != 1 {
			t.Fatal(host.Stderr())
		}
		host.Eval(`mend()`, nil, nil)
	}
}

func TestAMissingServiceKeepsThePluginOff(t *testing.T) {
	host, agent := office(t, Options{Patch: []Row{Disable("session-query-sqlite")}})
	wantLeftAlone(t, agent)
	host.WaitStderr("sessionQuery")
}

func TestAFailureInMidSessionGivesEveryToolBack(t *testing.T) {
	host, agent := office(t, Options{})
	breakMasks := func() {
		host.Eval(realService("tools")+`.restrict = () => { throw new Error('out of masks') }`, nil, nil)
	}
	turn := agent.Run("Go.", After(breakMasks, load(forecast)), Call(forecast, nil).And(readMail, nil))
	wantRan(t, turn.Results[1])
	wantRan(t, turn.Results[2])
	wantLeftAlone(t, agent)
	wantOneLine(t, host, "all tools stay visible: out of masks")
}

func TestAnEntrysNameThatIsTakenEndsTheHiding(t *testing.T) {
	host, early := office(t, Options{})
	wantDeclared(t, early.Run("Go.").Last())
	host.Register(tool("tool_search", "Another plugin's search."))
	late := host.NewAgent()
	// A later host has fixed the first request of an agent that had our entries.
	early.Run("Go.")
	for _, agent := range []*Agent{early, late} {
		wantLeftAlone(t, agent)
		wantRan(t, agent.Run("Search.", search("forecast")).Results[0])
	}
	wantOneLine(t, host, "already has a tool named tool_search")
}

// rewriteRequests changes the tools of every request after all plugins have had their say.
func rewriteRequests(host *Host, rewrite string) {
	host.Eval(`const service = `+realService("systemPrompt")+`, real = service.assemble
		service.assemble = async function (context) {
			const assembly = await real.call(this, context)
			return context.signal ? { ...assembly, tools: (`+rewrite+`)(assembly.tools) } : assembly
		}`, nil, nil)
}

func TestEntriesThatNeverReachTheModelEndTheHiding(t *testing.T) {
	host, agent := office(t, Options{})
	rewriteRequests(host, `(tools) => tools.filter((tool) => globalThis.mended || tool.name !== 'tool_search')`)
	agent.Run(longPrompt)
	wantLeftAlone(t, agent)
	wantOneLine(t, host, "left tool_search out of a request")

	host.Eval(`globalThis.mended = true`, nil, nil)
	agent.Compact()
	wantDeclared(t, agent.Run("A new cycle tries again.").Last(), sendMail)
}

func TestAHostThatDeclaresMaskedToolsIsLeftAlone(t *testing.T) {
	host, agent := office(t, Options{})
	rewriteRequests(host, `(tools) => [...tools, ...(ctx.tools.getAll?.() ?? ctx.tools.schemas())
		.filter(({ name }) => name.startsWith('mcp__') && !tools.some((tool) => tool.name === name))
		.map(({ name, description, parameters }) => ({ name, description, parameters }))]`)
	agent.Run("Go.")
	wantLeftAlone(t, agent)
	wantOneLine(t, host, "the host declares masked tools")
}

func TestAHostWhoseResultsGoUnannouncedIsLeftAlone(t *testing.T) {
	host, agent := office(t, Options{})
	host.Eval(`for (const hook of ctx.events._hooks['session/event']) {
		const { callback } = hook
		if (hook.ctx.fiber.entry?.options.id !== 'tool-search') continue
		hook.callback = (session, event) => event.type === 'tool/result' || callback(session, event)
	}`, nil, nil)
	agent.Run("Go.", load(forecast))
	wantLeftAlone(t, agent)
	if wantOneLine(t, host, "does not announce its steps and tool results"); slices.Contains(agent.Tools(), "tool_search") {
		t.Fatal("an entry tool was left behind")
	}
}
