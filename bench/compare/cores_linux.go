package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"

	"knight/internal/dev/knightd"
)

// cores says where servers run, and where this process does, with the load tool in it.
type cores struct{ server, tool unix.CPUSet }

// divideCores also describes the machine. Servers must be started from the goroutine that calls it.
func divideCores(pin bool) (c *cores, machine string, err error) {
	runtime.LockOSThread() // a child gets this thread's cores, and dies with it
	c = &cores{}
	if err := unix.SchedGetaffinity(0, &c.server); err != nil {
		return nil, "", os.NewSyscallError("sched_getaffinity", err)
	}
	c.tool = c.server
	count := c.server.Count()
	machine = fmt.Sprintf("%d cores of %s, %s", count, processor(), runtime.Version())
	if !pin || count < 2 {
		return c, machine + ", not pinned", nil
	}
	for core := 0; c.tool.Count() > 1; core++ {
		c.tool.Clear(core)
	}
	for i := range c.server {
		c.server[i] &^= c.tool[i]
	}
	threads, err := os.ReadDir("/proc/self/task")
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		if failure := unix.SchedSetaffinity(id, &c.tool); failure != nil && !errors.Is(failure, unix.ESRCH) {
			err = os.NewSyscallError("sched_setaffinity", failure)
		}
	}
	return c, machine + fmt.Sprintf(", pinned: %d for the server, 1 for the load tool", count-1), err
}

func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	if match := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); match != nil {
		return string(match[1])
	}
	return runtime.GOARCH
}

func (c *cores) start(cmd *exec.Cmd) (*knightd.Process, error) {
	if err := unix.SchedSetaffinity(0, &c.server); err != nil {
		return nil, os.NewSyscallError("sched_setaffinity", err)
	}
	defer func() { _ = unix.SchedSetaffinity(0, &c.tool) }() // the same call has worked in divideCores
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return knightd.Start(cmd)
}
