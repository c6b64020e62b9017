package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){program: main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			path, err := filepath.Abs("testdata/tools.json")
			env.Setenv("TOOLS", path)
			env.Setenv("SAVED", filepath.Join(path, "../../../../testdata/store"))
			env.Setenv("GORACE", "atexit_sleep_ms=0") // or each run sleeps a second under -race
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "powershell": powershell, "repeat": repeat},
	})
}

// exits CODE ARGUMENT... runs the program and checks its exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if exit, ok := errors.AsType[*exec.ExitError](ts.Exec(program, args[1:]...)); ok {
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// powershell FROM TO saves a file as PowerShell's > does.
func powershell(ts *testscript.TestScript, _ bool, args []string) {
	text := strings.ReplaceAll(ts.ReadFile(args[0]), "\n", "\r\n")
	saved, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(saved), 0o600))
}

// repeat FILE TEXT N replaces each @ in a file with N copies of TEXT.
func repeat(ts *testscript.TestScript, _ bool, args []string) {
	n, err := strconv.Atoi(args[2])
	ts.Check(err)
	text := strings.ReplaceAll(ts.ReadFile(args[0]), "@", strings.Repeat(args[1], n))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o600))
}

func TestEachAnswerComesBeforeTheNextQuery(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, "search", "--json", "--catalog", "testdata/tools.json")
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	answers := bufio.NewScanner(stdout)
	for _, c := range [][2]string{
		{"rain\n", `{"query":"rain",`}, {"\n", `{"query":"",`}, {"forecast\nsend", `"get_forecast"`},
		{" email\r", `{"query":"send email",`}, {"\nissue\r", `{"query":"issue",`},
		{"caf\xe9\n", `"error":"the query is not UTF-8 text"`},
	} {
		if _, err := io.WriteString(stdin, c[0]); err != nil {
			t.Fatal(err)
		}
		if !answers.Scan() || !strings.Contains(answers.Text(), c[1]) {
			t.Fatalf("after %q: got %q, want %s", c[0], answers.Text(), c[1])
		}
	}
	if err := errors.Join(stdin.Close(), cmd.Wait()); err != nil {
		t.Error(err)
	}
}
