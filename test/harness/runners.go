package harness

import (
	"encoding/json"
	"os/exec"
	"slices"
	"time"
)

// runner returns the command for a second host on the same Model, which DSH's own runner drives and not the harness.
func (h *Host) runner(home *Home, args ...string) *exec.Cmd {
	rows := slices.DeleteFunc(h.patch(nil), func(row Row) bool {
		inserted, _ := row["insert"].([]Row)
		return row["id"] == "headless-runner" || (len(inserted) > 0 && inserted[0]["id"] == "harness-driver")
	})
	home.copyRows()
	patch := home.ProfilePath("runner.patch.yml")
	home.writeJSON(patch, rows)
	cmd := home.command(append([]string{"--profile", home.Profile, "--patch", patch}, args...)...)
	cmd.Env, cmd.Dir = append(cmd.Env, h.env()...), home.Workspace
	return cmd
}

// RunHeadless runs one task in the host's own home. It returns what was printed, and fails unless the exit code is 0.
func (h *Host) RunHeadless(task string, env ...string) string {
	h.t.Helper()
	cmd := h.runner(h.Home, task)
	cmd.Env = append(cmd.Env, env...)
	printed, err := output(cmd)
	check(h.t, err)
	return printed
}

// RunEditor plays an editor that brings its own MCP servers and sends one prompt over ACP. The home has the acp profile.
func (h *Host) RunEditor(home *Home, prompt string, servers ...string) {
	h.t.Helper()
	cmd := h.runner(home)
	var stderr transcript
	cmd.Stderr, cmd.WaitDelay = &stderr, time.Second
	stdin, err := cmd.StdinPipe()
	check(h.t, err)
	stdout, err := cmd.StdoutPipe()
	check(h.t, err)
	check(h.t, cmd.Start())
	timeout := time.AfterFunc(patience, func() { _ = cmd.Process.Kill() })
	defer func() { _, _, _ = stdin.Close(), cmd.Wait(), timeout.Stop() }()

	replies := json.NewDecoder(stdout)
	ask := func(method string, params Row) Row {
		check(h.t, json.NewEncoder(stdin).Encode(Row{"jsonrpc": "2.0", "id": method, "method": method, "params": params}))
		for {
			var reply struct {
				ID            any
				Result, Error Row
			}
			if err := replies.Decode(&reply); err != nil || reply.Error != nil {
				h.t.Fatalf("%s: %v %v\n%s", method, err, reply.Error, stderr.String())
			}
			if reply.ID == method {
				return reply.Result
			}
		}
	}
	mounted := []Row{}
	for _, server := range servers {
		config := h.serverConfig(server)
		args, _ := config["args"].([]string)
		mounted = append(mounted, Row{"name": server, "command": config["command"], "args": append([]string{}, args...), "env": []Row{}})
	}
	ask("initialize", Row{"protocolVersion": 1, "clientCapabilities": Row{}})
	session := ask("session/new", Row{"cwd": h.Home.Workspace, "mcpServers": mounted})
	ask("session/prompt", Row{"sessionId": session["sessionId"], "prompt": []Row{{"type": "text", "text": prompt}}})
}
