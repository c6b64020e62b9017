//go:build unix

package harness

import (
	"slices"

	"github.com/shirou/gopsutil/v4/process"
)

// Alive reports whether a process exists and has not ended.
func Alive(pid int) bool {
	status, err := processOf(pid).Status()
	return err == nil && !slices.Contains(status, process.Zombie)
}

// systemEnv is empty, since PATH and HOME are all that a program needs here.
func systemEnv(string) []string { return nil }

// pnpmStore is shared, because pnpm changes a copied home only with the store that filled it.
func (h *Home) pnpmStore() string { return scratchPath(h.t, "pnpm-store") }
