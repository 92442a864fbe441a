package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"

	"knight/bench/internal/flood"
)

// insideVariable passes the run's folder to the process in the namespace.
const insideVariable = "FLOODS_FOLDER"

// serverAddr is not a loopback address, since some limits do not apply to those.
var serverAddr = flood.Network.Addr().Next()

func runInNamespace(dir string, args []string) error {
	cmd := exec.Command("/proc/self/exe", args...)
	cmd.Stdout, cmd.Stderr, cmd.Env = os.Stdout, os.Stderr, append(os.Environ(), insideVariable+"="+dir)
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	if os.Geteuid() != 0 {
		cmd.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		cmd.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Geteuid(), Size: 1}}
		cmd.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getegid(), Size: 1}}
	}
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("cannot make a network namespace, which takes root or unprivileged user namespaces: %w", err)
	}
	return cmd.Wait()
}

// setUpNetwork makes all of the floods' addresses local. It refuses any
// namespace but a new one, in which no interface is up.
func setUpNetwork() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, i := range interfaces {
		if i.Flags&net.FlagUp != 0 {
			return fmt.Errorf("%s is up, so this is not a new network namespace; unset %s", i.Name, insideVariable)
		}
	}
	fd, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return os.NewSyscallError("socket", err)
	}
	defer unix.Close(fd)
	// These calls cannot fail, since the names and addresses are valid.
	up, _ := unix.NewIfreq("lo")
	address, _ := unix.NewIfreq("lo:floods")
	mask, _ := unix.NewIfreq("lo:floods")
	up.SetUint16(unix.IFF_UP)
	_ = address.SetInet4Addr(serverAddr.AsSlice())
	_ = mask.SetInet4Addr(net.CIDRMask(flood.Network.Bits(), 32))
	return os.NewSyscallError("ioctl", errors.Join(unix.IoctlIfreq(fd, unix.SIOCSIFFLAGS, up),
		unix.IoctlIfreq(fd, unix.SIOCSIFADDR, address), unix.IoctlIfreq(fd, unix.SIOCSIFNETMASK, mask)))
}
