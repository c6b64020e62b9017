package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"

	"dsh-tool-search/bench/report"
	"dsh-tool-search/internal/catalog"
	"dsh-tool-search/internal/names"
	"dsh-tool-search/internal/protocol"
	"dsh-tool-search/internal/text"
	"dsh-tool-search/test/harness"
)

const (
	capTime      = 5 * time.Second
	capMegabytes = 400

	tooMany  = "50,001 tools"
	tooLarge = "A definition over 1 MB"
	tooLong  = "A message over 128 MB"
)

var oversized = catalog.Definition{
	Name:        "mcp__big__describe_everything",
	Description: "Describe everything. " + strings.Repeat("At length. ", catalog.MaxDefinitionBytes/10),
	Parameters:  json.RawMessage(`{"type":"object"}`),
}

// refusals is the table of what each interface says past each limit.
type refusals struct {
	*bench
	table *report.Table
}

func (b *bench) limits() string {
	r := refusals{b, report.NewTable("Input", "Through", "Answer", "ms", "Peak MB", "")}
	in := b.install()
	r.overRPC(in)
	r.overCommandLine(in)
	r.onHost()
	return r.table.String()
}

// under kills the process if it passes a cap before provoke returns, and wants the answer to hold some words.
func (r refusals) under(pid int, input, through, want string, provoke func() string) {
	process, err := os.FindProcess(pid)
	r.check(err)
	done, peaks := make(chan struct{}), make(chan float64)
	go func() {
		peak, deadline := 0.0, time.Now().Add(capTime)
		for finished := false; !finished; {
			select {
			case <-done:
				finished = true
			case <-time.After(2 * time.Millisecond):
			}
			if peak = max(peak, peakMegabytes(pid)); peak > capMegabytes || time.Now().After(deadline) {
				_ = process.Kill()
			}
		}
		peaks <- peak
	}()
	var answer string
	took := timed(func() { answer = provoke() })
	close(done)
	peak := <-peaks
	met := strings.Contains(answer, want) && took <= milliseconds(capTime) && peak <= capMegabytes
	r.table.Row(input, through, "`"+text.Clip(text.OneLine(answer), 200)+"`", figure(took), figure(peak), report.Verdict(met))
}

// overRPC also wants the next message served.
func (r refusals) overRPC(in installed) {
	small := r.pool.Take(50)
	provoke := func(input, want, path string, messages ...[]byte) {
		s := r.serve(in)
		r.under(s.cmd.Process.Pid, input, "JSON-RPC", want, func() (answer string) {
			for _, message := range messages {
				answer = s.try(message).Get(path).Str
			}
			if !s.try(r.putMessages("next", "", small, len(small))[0]).Get("result").Exists() {
				return "the sidecar stopped serving"
			}
			return answer
		})
	}
	provoke(tooMany, "limit", "error.message", r.message("catalog/put", harness.Row{"id": "1", "put": onWire(r.pool.Take(catalog.MaxTools + 1))}))
	provoke(tooLarge, "TOOL_UNAVAILABLE", "result.refusal.text", r.putMessages("1", "", append(small, oversized), len(small)+1)[0],
		r.openMessage("1"), r.callMessage("1", names.ToolLoad, harness.Row{"names": oversized.Name}))
	provoke(tooLong, "limit", "error.message", r.callMessage("1", names.ToolSearch, harness.Row{"query": pastMessageLimit()}))
}

func pastMessageLimit() string { return strings.Repeat("x", protocol.MaxMessageBytes+1) }

func (r refusals) overCommandLine(in installed) {
	provoke := func(input string, tools []catalog.Definition) {
		path := r.writeCatalog(in, tools)
		c := r.spawn(in.binary, "search", "--catalog", path, "--json", oversized.Name)
		r.under(c.cmd.Process.Pid, input, "Command line", "limit", func() string {
			found := strings.Contains(c.answer(), `"name":"`+oversized.Name)
			if err := c.end(); (input == tooLarge) != (found && err == nil) {
				return fmt.Sprintf("found by name: %v; ended with: %v", found, err)
			}
			return strings.ReplaceAll(c.stderr.String(), path, "tools.json")
		})
	}
	provoke(tooMany, r.pool.Take(catalog.MaxTools+1))
	provoke(tooLarge, append(r.pool.Take(50), oversized))
	provoke("A file over 128 MB", []catalog.Definition{{Name: "long", Description: pastMessageLimit(), Parameters: oversized.Parameters}})
}

// onHost caps the sidecar. The time includes the host's own work on the input.
func (r refusals) onHost() {
	provoke := func(input, want string, tools []catalog.Definition, act func(*harness.Host) string) {
		r.scoped(func() {
			host := r.start(withPlugin, tools)
			r.under(host.SidecarPID(), input, "Host", want, func() string { return act(host) })
		})
	}
	provoke(tooMany, "limit", r.pool.Take(catalog.MaxTools+1), func(host *harness.Host) string {
		host.NewAgent()
		host.WaitStderr("tool-search")
		return host.Stderr()
	})
	provoke(tooLarge, "TOOL_UNAVAILABLE", append(r.pool.Take(50), oversized), func(host *harness.Host) string {
		return host.NewAgent().Run("Go on.", load(oversized)).Results[0].Text
	})
	// No model writes this much, so the call is made as another plugin would make it.
	provoke(tooLong, "limit", r.pool.Take(50), func(host *harness.Host) (answer string) {
		host.Eval(`
			const result = await ctx.tools.execute({
				name: 'tool_search', arguments: { query: 'x'.repeat(args.bytes) }, callId: 'long',
				agent: ctx.agents.get(args.agent), signal: new AbortController().signal,
			})
			return result.content[0].text`, harness.Row{"agent": host.NewAgent().ID, "bytes": protocol.MaxMessageBytes + 1}, &answer)
		return answer
	})
}
