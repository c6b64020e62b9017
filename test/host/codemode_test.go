package host_test

import (
	"strings"
	"testing"

	. "dsh-tool-search/test/harness"
)

func TestCodeModeIsLeftAloneByDefault(t *testing.T) {
	_, agent := office(t, Options{CodeMode: true})
	turn := agent.Run("Go.", Program(`return await tools.`+forecast+`({})`))
	wantText(t, turn.Last().System, forecast)
	wantNoText(t, string(turn.Last().Body), "tool_search")
	wantRan(t, turn.Results[0])
}

func TestCodeModeWithCompatibility(t *testing.T) {
	host, agent := office(t, Options{CodeMode: true, Config: `{"ptcCompatibility":true}`})
	run := func(name string) Response { return Program(`return await tools.` + name + `({})`) }
	if host.Generation() == "0.2.3" {
		turn := agent.Run("Go.", run(forecast))
		wantRan(t, turn.Results[0])
		wantNoText(t, turn.Requests[0].System, "tool_search")
		wantOneLine(t, host, "ptcCompatibility has no effect")
		return
	}
	// A loaded tool's definition is in the SDK text on 0.2.2, and follows the program's output on 0.2.1.
	inSDK := fixesTools(host)
	turn := agent.Run(longPrompt,
		run(createEvent).And(createEvent, nil),
		Program(`await Promise.all([tools.tool_search({query: "forecast"}), tools.tool_load({names: ["`+readMail+`"]})])`).
			And("run_code", map[string]string{"description": "Too soon", "code": `return await tools.` + forecast + `({})`}),
		run(forecast), run(sendMail))
	first := turn.Requests[0]
	wantText(t, first.System, "tool_search")
	wantNoText(t, first.System, forecast, "tool_call")
	wantError(t, turn.Results[0])
	wantError(t, turn.Results[1])
	if inSDK {
		first = turn.Requests[2]
		wantText(t, string(first.Body), "Get the weather forecast for a city.", "Read the newest messages")
	} else {
		wantText(t, turn.Requests[2].Text(), forecast+` {"description":"Get the weather`, readMail+" {")
	}
	wantError(t, turn.Results[3], "TOOL_NOT_ADVERTISED")
	wantRan(t, turn.Results[4])
	wantError(t, turn.Results[5])
	wantNames(t, "runs", host.Ran(), forecast)
	wantText(t, strings.Join(records(t, agent)[1].Set, " "), readMail+" "+forecast)

	host.Restart()
	agent.Resume()
	resumed := agent.Run("Go on.", run(forecast))
	wantRan(t, resumed.Results[0])
	wantCacheKept(t, first, resumed.Last())

	agent.Compact()
	after := agent.Run("Again.", run(forecast), run(readMail))
	wantRan(t, after.Results[0])
	wantError(t, after.Results[1])
	if inSDK {
		wantText(t, after.Requests[0].System, forecast)
		wantNoText(t, after.Requests[0].System, readMail)
	} else if wantText(t, after.Requests[0].Text(), forecast+` {"description"`); after.Last().System != first.System {
		t.Fatal("the SDK text changed")
	}
	wantNoText(t, host.Stderr(), "selection record")
}

func TestALongOutputDoesNotCutAProgramsDefinitions(t *testing.T) {
	tools := widgets(6)
	for i := range tools {
		tools[i].Description = strings.Repeat("Mind it. ", 600) + "End of " + tools[i].Name
	}
	host, agent := office(t, Options{CodeMode: true, Tools: tools, Config: `{"ptcCompatibility":true}`})
	if host.Generation() == "0.2.3" {
		t.Skip("the plugin leaves Code Mode alone there")
	}
	turn := agent.Run("Go.", Program(`
		for (let i = 0; i < 6; i++) await tools.tool_load({names: ["widget_000" + i]})
		return "line of output\n".repeat(4000)`))
	for _, widget := range tools {
		wantText(t, string(turn.Last().Body), "End of "+widget.Name)
	}
}
