package harness

import (
	"os"

	"github.com/shirou/gopsutil/v4/process"
)

// sidecarCommand is in the command line of a sidecar, which here runs from a copy outside the package.
const sidecarCommand = packageName + ".exe"

// Alive reports whether a process exists and has not ended.
func Alive(pid int) bool {
	exists, err := process.PidExists(int32(pid))
	return err == nil && exists
}

// systemEnv holds what Windows programs expect to find, with the user's folders moved into home.
func systemEnv(home string) []string {
	return []string{
		"ComSpec=" + os.Getenv("ComSpec"),
		"PATHEXT=" + os.Getenv("PATHEXT"),
		"TEMP=" + os.TempDir(),
		"USERPROFILE=" + home,
		"APPDATA=" + home,
		"LOCALAPPDATA=" + home,
	}
}

// pnpmStore lies in the profile. To a store elsewhere pnpm would add a junction, which Wine 10 can't make.
func (h *Home) pnpmStore() string { return h.ProfilePath(".pnpm-store") }
