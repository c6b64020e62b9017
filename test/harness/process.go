package harness

import (
	"slices"
	"strings"

	"github.com/shirou/gopsutil/v4/process"
)

// PID returns the host's process id.
func (h *Host) PID() int { return h.cmd.Process.Pid }

// Children returns the ids of the host's live child processes: sidecars and MCP servers.
func (h *Host) Children() []int { return h.childrenRunning("") }

// Sidecars returns the ids of the host's live children that run the plugin's binary.
func (h *Host) Sidecars() []int { return h.childrenRunning(sidecarCommand) }

// SidecarPID waits until the host has exactly one sidecar, and returns its id.
func (h *Host) SidecarPID() int {
	h.t.Helper()
	var pids []int
	Eventually(failWithStderr{h.t, h}, "exactly one sidecar", func() bool {
		pids = h.Sidecars()
		return len(pids) == 1
	})
	return pids[0]
}

// KillSidecar kills the sidecar, waits until it has gone, and returns the id that it had.
func (h *Host) KillSidecar() int {
	h.t.Helper()
	pid := h.SidecarPID()
	check(h.t, processOf(pid).Kill())
	WaitGone(h.t, pid)
	return pid
}

// FreezeSidecar stops the sidecar without ending it, and returns its id.
func (h *Host) FreezeSidecar() int {
	h.t.Helper()
	pid := h.SidecarPID()
	frozen, err := process.NewProcess(int32(pid))
	check(h.t, err)
	check(h.t, frozen.Suspend())
	h.t.Cleanup(func() {
		// IsRunning compares start times, so a reused id is left alone.
		if same, _ := frozen.IsRunning(); same {
			_ = frozen.Kill()
		}
	})
	return pid
}

// WaitGone waits until none of the processes is Alive.
func WaitGone(t T, pids ...int) {
	t.Helper()
	Eventually(t, "processes to end", func() bool { return !slices.ContainsFunc(pids, Alive) })
}

func (h *Host) childrenRunning(command string) []int {
	h.t.Helper()
	children, err := processOf(h.PID()).Children()
	check(h.t, err)
	var pids []int
	for _, child := range children {
		line, err := child.Cmdline()
		if err == nil && strings.Contains(line, command) && Alive(int(child.Pid)) {
			pids = append(pids, int(child.Pid))
		}
	}
	return pids
}

func processOf(pid int) *process.Process { return &process.Process{Pid: int32(pid)} }
