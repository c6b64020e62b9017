package harness

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/rpc"
	"net/rpc/jsonrpc"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// A Host is a running DSH, commanded through the row in rows/driver.mjs.
type Host struct {
	Home  *Home
	Model *Model
	// Options may be changed for the next boot.
	Options Options
	// URL opens the web profile's page and sets its cookie.
	URL string
	// Client holds that cookie.
	Client *http.Client

	t      T
	stderr transcript
	cmd    *exec.Cmd
	exited chan struct{}
	driver *rpc.Client
}

// Start boots a host and returns once all its rows have loaded. Cleanup stops it, and fails if it
// has crashed or won't exit.
func Start(t T, options Options) *Host {
	t.Helper()
	h := &Host{Home: homeFor(t, options), Model: newModel(t), Options: options, t: t}
	if options.Config != nil {
		h.Home.WriteConfig(options.Config)
	}
	t.Cleanup(h.Stop)
	h.Boot()
	return h
}

func homeFor(t T, options Options) *Home {
	t.Helper()
	profile := Headless
	if options.Web {
		profile = Web
	}
	switch {
	case options.Home != nil:
		return options.Home
	case options.NoPlugin:
		return EmptyHome(t, profile)
	default:
		return InstalledHome(t, profile)
	}
}

// Boot starts a stopped host again, on the same home and with the same Model.
func (h *Host) Boot() {
	h.t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(h.t, err)
	defer func() { _ = listener.Close() }()

	h.Home.copyRows()
	fixtures, patch := filepath.Join(h.Home.root, "fixtures.json"), h.Home.ProfilePath("harness.patch.yml")
	h.Home.writeJSON(fixtures, Row{"tools": h.Options.Tools, "sections": h.Options.Sections})
	h.Home.writeJSON(patch, h.patch(Row{"port": listener.Addr().(*net.TCPAddr).Port, "fixtures": fixtures}))
	args := []string{"--profile", h.Home.Profile, "--patch", patch}
	if h.Home.Profile == Web {
		args = append(args, "--no-open", "--host", "127.0.0.1", "--port", "0")
	}

	var stdout transcript
	cmd, exited := h.Home.command(args...), make(chan struct{})
	cmd.Env = append(cmd.Env, h.env()...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = h.Home.Workspace, &stdout, &h.stderr
	cmd.WaitDelay = time.Second // A child that outlives the host keeps its stderr open.
	check(h.t, cmd.Start())
	h.cmd, h.exited, h.driver = cmd, exited, nil
	go func() {
		_ = cmd.Wait()
		close(exited)
		_ = listener.Close()
	}()

	conn, err := h.acceptDriver(listener.(*net.TCPListener))
	if err != nil {
		h.Kill()
		h.t.Fatalf("the host did not boot: %v\n%s%s", err, stdout.String(), h.Stderr())
	}
	h.driver = jsonrpc.NewClient(conn)
	if h.Home.Profile == Web {
		h.signIn(&stdout)
	}
}

// acceptDriver gives up early if the host lists the driver among the rows that did not activate.
func (h *Host) acceptDriver(listener *net.TCPListener) (net.Conn, error) {
	for deadline := time.Now().Add(patience); ; {
		_ = listener.SetDeadline(time.Now().Add(time.Second))
		conn, err := listener.Accept()
		if !os.IsTimeout(err) || time.Now().After(deadline) || strings.Contains(h.Stderr(), "\nharness-driver (") {
			return conn, err
		}
	}
}

// Stop asks the host to exit, and fails unless it does so cleanly. A stopped host is left alone.
func (h *Host) Stop() {
	h.t.Helper()
	if h.driver == nil {
		return
	}
	_ = h.driver.Close() // The driver exits when it loses its connection.
	h.driver = nil
	select {
	case <-h.exited:
	case <-time.After(patience / 3):
		h.Kill()
		h.t.Fatalf("the host did not exit\n%s", h.Stderr())
	}
	if state := h.cmd.ProcessState; !state.Success() {
		h.t.Fatalf("the host ended with %v\n%s", state, h.Stderr())
	}
}

// Kill ends the host as a crash would.
func (h *Host) Kill() {
	_ = h.cmd.Process.Kill()
	<-h.exited
	if h.driver != nil {
		_ = h.driver.Close()
		h.driver = nil
	}
}

// Restart stops the host and boots it again. Agents come back with [Agent.Resume].
func (h *Host) Restart() {
	h.t.Helper()
	h.Stop()
	h.Boot()
}

// Stderr returns what the host and its children have printed there, over all boots.
func (h *Host) Stderr() string { return h.stderr.String() }

// WaitStderr waits until Stderr contains text.
func (h *Host) WaitStderr(text string) {
	h.t.Helper()
	Eventually(failWithStderr{h.t, h}, fmt.Sprintf("%q on stderr", text), func() bool {
		return strings.Contains(h.Stderr(), text)
	})
}

type failWithStderr struct {
	T
	host *Host
}

func (f failWithStderr) Fatalf(format string, args ...any) {
	f.Helper()
	f.T.Fatalf(format+"\n%s", append(args, f.host.Stderr())...)
}

// SetEnabled turns a row on or off in the running host. The plugin's row is "tool-search".
func (h *Host) SetEnabled(row string, enabled bool) {
	h.t.Helper()
	h.do("setEnabled", Row{"row": row, "enabled": enabled}, nil)
}

// SetConfig saves the plugin's config through the host's config editor, which applies it live.
func (h *Host) SetConfig(config any) error {
	return h.try("setConfig", Row{"row": "tool-search", "config": asJSON(config)}, nil)
}

// Eval runs the body of an async JavaScript function of (ctx, args) in the host, and decodes what it
// returns into result, unless that is nil.
func (h *Host) Eval(body string, args, result any) {
	h.t.Helper()
	h.do("evaluate", Row{"body": body, "args": args}, result)
}

// do runs a driver command that has to succeed.
func (h *Host) do(command string, params Row, result any) {
	h.t.Helper()
	check(failWithStderr{h.t, h}, h.try(command, params, result))
}

func (h *Host) try(command string, params Row, result any) error {
	return h.send(command, params)(result)
}

// send starts a driver command, and returns the function that waits for its result.
func (h *Host) send(command string, params Row) func(result any) error {
	if h.driver == nil {
		return func(any) error { return errors.New(command + ": the host is not running") }
	}
	var reply json.RawMessage
	call := h.driver.Go(command, params, &reply, nil)
	return func(result any) error {
		select {
		case <-call.Done:
		case <-time.After(patience):
			return fmt.Errorf("%s: %w", command, os.ErrDeadlineExceeded)
		}
		if call.Error != nil {
			return fmt.Errorf("%s: %w", command, call.Error)
		}
		if result == nil {
			return nil
		}
		return json.Unmarshal(reply, result)
	}
}

// A transcript collects a process's output while others read it.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (s *transcript) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

func (s *transcript) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}
