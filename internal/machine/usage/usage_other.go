//go:build !linux && !windows

package usage

import (
	"fmt"
	"os/exec"
	"strconv"
	"syscall"
	"time"
)

// read asks ps, since macOS tells of other processes only through its C library.
func read(pid int) (Usage, error) {
	out, err := exec.Command("ps", "-o", "rss=", "-o", "time=", "-p", strconv.Itoa(pid)).Output()
	if err != nil {
		return Usage{}, fmt.Errorf("ps: %w", err)
	}
	var kib, minutes int64
	var seconds float64
	if _, err := fmt.Sscanf(string(out), "%d %d:%f", &kib, &minutes, &seconds); err != nil {
		return Usage{}, fmt.Errorf("ps printed %q: %w", out, err)
	}
	return Usage{CPU: time.Duration(minutes)*time.Minute + time.Duration(seconds*float64(time.Second)), Resident: kib << 10}, nil
}

// self leaves out the memory, since running ps for each reading would cost too much.
func self() Usage {
	var u syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u) // it fails only on wrong arguments
	return Usage{CPU: time.Duration(u.Utime.Nano() + u.Stime.Nano())}
}
