package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// A target is a platform, in Go's words.
type target struct{ os, arch string }

var (
	localTarget    = target{runtime.GOOS, runtime.GOARCH}
	releaseTargets = []target{
		{"linux", "amd64"}, {"linux", "arm64"},
		{"darwin", "amd64"}, {"darwin", "arm64"},
		{"windows", "amd64"}, {"windows", "arm64"},
	}
	nodeWords = map[string]string{"windows": "win32", "amd64": "x64", "386": "ia32"}
)

// path is where bridge/binary.js looks for the target's binary.
func (t target) path() string {
	name := "dsh-tool-search"
	if t.os == "windows" {
		name += ".exe"
	}
	return filepath.Join("bin", cmp.Or(nodeWords[t.os], t.os)+"-"+cmp.Or(nodeWords[t.arch], t.arch), name)
}

// build writes a static binary under root. It holds no path or commit, so equal sources give equal bytes.
func (t target) build(root string) error {
	cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w",
		"-o", filepath.Join(root, t.path()), "./cmd/dsh-tool-search")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.os, "GOARCH="+t.arch)
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("building for %s/%s: %w", t.os, t.arch, err)
	}
	return nil
}
