package main

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"dsh-tool-search/test/harness"
)

// A child is a process that answers lines with lines.
type child struct {
	*bench
	cmd    *exec.Cmd
	in     io.WriteCloser
	out    *bufio.Reader
	stderr strings.Builder
}

func (b *bench) spawn(command ...string) *child {
	c := &child{bench: b, cmd: exec.Command(command[0], command[1:]...)}
	c.cmd.Stderr = &c.stderr
	var err error
	c.in, err = c.cmd.StdinPipe()
	b.check(err)
	out, err := c.cmd.StdoutPipe()
	b.check(err)
	c.out = bufio.NewReaderSize(out, 1<<16)
	b.check(c.cmd.Start())
	b.t.Cleanup(func() {
		_ = c.cmd.Process.Kill()
		_ = c.cmd.Wait()
	})
	return c
}

// ask sends lines, and does not wait for the child to take them.
func (c *child) ask(lines []byte) {
	go func() { _, _ = c.in.Write(lines) }()
}

// answer is the next line, or empty once the child has ended.
func (c *child) answer() string {
	line, _ := c.out.ReadString('\n')
	return line
}

// end closes the child's input and waits for it.
func (c *child) end() error {
	_ = c.in.Close()
	return c.cmd.Wait()
}

// installed is the package as a user has it, with a folder for its input files.
type installed struct{ binary, launcher, folder string }

func (b *bench) install() installed {
	home := harness.InstalledHome(b.t, harness.Headless)
	return installed{home.SidecarPath(), home.ProfilePath("node_modules", "dsh-tool-search", "bridge", "cli.js"), home.Workspace}
}

func (b *bench) writeCatalog(in installed, tools any) string {
	path := filepath.Join(in.folder, "tools.json")
	b.check(os.WriteFile(path, b.encode(tools), 0o600))
	return path
}

func (b *bench) encode(value any) []byte {
	data, err := json.Marshal(value)
	b.check(err)
	return data
}
