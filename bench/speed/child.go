package main

import (
	"bufio"
	"encoding/json"
	"io"
	"os/exec"
	"strings"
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

func (b *bench) encode(value any) []byte {
	data, err := json.Marshal(value)
	b.check(err)
	return data
}
