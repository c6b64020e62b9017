//go:build unix

package harness

import (
	"slices"

	"github.com/shirou/gopsutil/v4/process"
)

// sidecarCommand is in the command line of a sidecar, and of a script that stands in for it.
const sidecarCommand = "node_modules/" + packageName + "/bin"

// Alive reports whether a process exists and has not ended.
func Alive(pid int) bool {
	status, err := processOf(pid).Status()
	return err == nil && !slices.Contains(status, process.Zombie)
}

// systemEnv is empty, since PATH and HOME are all that a program needs here.
func systemEnv(string) []string { return nil }

// pnpmStore is shared, because pnpm changes a copied home only with the store that filled it.
func (h *Home) pnpmStore() string { return scratchPath(h.t, "pnpm-store") }
