package main

import (
	"fmt"
	"os"
	"regexp"
	"strconv"

	"github.com/shirou/gopsutil/v4/process"

	"dsh-tool-search/test/harness"
)

var highWaterMark = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// peakMegabytes is the most that a live process has held. Outside Linux it is what it holds now.
func peakMegabytes(pid int) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if match := highWaterMark.FindSubmatch(status); match != nil {
		kilobytes, _ := strconv.ParseFloat(string(match[1]), 64)
		return kilobytes / 1024
	}
	memory, err := (&process.Process{Pid: int32(pid)}).MemoryInfo()
	if err != nil {
		return 0
	}
	return float64(memory.RSS) / megabyte
}

func (b *bench) sidecarMegabytes(host *harness.Host) float64 {
	return float64(harness.ResidentBytes(b.t, host.SidecarPID())) / megabyte
}

// heapMegabytes is the host's JavaScript heap after a full collection.
func heapMegabytes(host *harness.Host) float64 {
	var bytes float64
	host.Eval(`
		process.getBuiltinModule('v8').setFlagsFromString('--expose-gc')
		const collect = process.getBuiltinModule('vm').runInNewContext('gc')
		for (let i = 0; i < 3; i++) {
			await new Promise((resolve) => setTimeout(resolve, 20))
			collect()
		}
		return process.memoryUsage().heapUsed`, nil, &bytes)
	return bytes / megabyte
}
