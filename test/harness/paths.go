package harness

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

// moduleRoot doesn't ask `go list`, because there is no Go under Wine.
var moduleRoot = sync.OnceValues(func() (string, error) {
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
	}
	return "", cmp.Or(err, errors.New("the working folder is outside the checkout"))
})

// Path returns the absolute path of a file in the checkout.
func Path(t T, elem ...string) string {
	t.Helper()
	root, err := moduleRoot()
	check(t, err)
	return filepath.Join(root, filepath.Join(elem...))
}

func hostBinary(t T) string {
	t.Helper()
	path, err := exec.LookPath(cmp.Or(os.Getenv("DSH_BIN"), Path(t, ".work", "dsh")))
	if err != nil {
		t.Fatalf("no DSH to run: %v. Run `make setup`, or set DSH_BIN.", err)
	}
	return path
}

func npmBinaries(t T) string { return Path(t, ".work", "node_modules", ".bin") }

// scratch lies outside the checkout, where the host finds no project instructions to add to a prompt.
var scratch = sync.OnceValues(func() (string, error) { return os.MkdirTemp("", "dsh-harness-") })

func scratchPath(t T, name string) string {
	t.Helper()
	dir, err := scratch()
	check(t, err)
	return filepath.Join(dir, name)
}

// RemoveScratch deletes the tarball and the template homes that this process made. Call it from
// TestMain, after the tests.
func RemoveScratch() {
	if dir, err := scratch(); err == nil {
		_ = os.RemoveAll(dir)
	}
}

// output runs cmd and returns its stdout. An error holds all that it printed.
func output(cmd *exec.Cmd) (string, error) {
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", cmd, err, &stdout, &stderr)
	}
	return stdout.String(), nil
}

// once runs each named job one time in this process, and remembers how it went.
func once(name string, job func() (string, error)) (string, error) {
	first, _ := jobs.LoadOrStore(name, sync.OnceValues(job))
	return first.(func() (string, error))()
}

var jobs sync.Map
