package main

import (
	"os"
	"syscall"
)

func peakMemory(state *os.ProcessState) int64 {
	const kilobyte = 1 << 10
	return state.SysUsage().(*syscall.Rusage).Maxrss * kilobyte
}
