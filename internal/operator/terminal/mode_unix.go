//go:build linux || darwin || freebsd || netbsd || openbsd

package terminal

import (
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/sys/unix"
)

// readKeys makes the terminal hand over each key, without an echo. Unlike in
// raw mode it still sends signals, so Ctrl+C works whatever is stuck.
func readKeys(in, _ *os.File) (restore func(), err error) {
	fd := int(in.Fd())
	found, err := unix.IoctlGetTermios(fd, getTermios)
	if err != nil {
		return nil, err
	}
	mode := *found
	mode.Lflag &^= unix.ICANON | unix.ECHO | unix.IEXTEN
	mode.Cc[unix.VMIN], mode.Cc[unix.VTIME] = 1, 0
	if err := unix.IoctlSetTermios(fd, setTermios, &mode); err != nil {
		return nil, err
	}
	return func() { _ = unix.IoctlSetTermios(fd, setTermios, found) }, nil // it fails if the terminal is gone
}

// inForeground is also true of a terminal that does not control the process.
func inForeground(in *os.File) bool {
	group, err := unix.IoctlGetInt(int(in.Fd()), unix.TIOCGPGRP)
	return err != nil || group == syscall.Getpgrp()
}

// ignoreBackgroundSignals makes a background job's read fail and its writes pass,
// where they would otherwise stop the whole process.
func ignoreBackgroundSignals() { signal.Ignore(syscall.SIGTTIN, syscall.SIGTTOU) }

// followJobControl keeps the prompt in step with Ctrl+Z, bg, fg, Ctrl+\ and the window's size.
func followJobControl(e *editor) {
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, syscall.SIGTSTP, syscall.SIGCONT, syscall.SIGQUIT, syscall.SIGWINCH)
	go func() {
		for s := range signals {
			switch s {
			case syscall.SIGWINCH:
				e.resize()
			case syscall.SIGCONT:
				e.resume()
			case syscall.SIGQUIT:
				e.release()
				signal.Reset(s)
				_ = syscall.Kill(os.Getpid(), syscall.SIGQUIT)
			case syscall.SIGTSTP:
				// With no shell above it, as in a container, nothing would continue the process.
				if session, err := unix.Getsid(0); err == nil && session != syscall.Getpgrp() {
					e.suspend()
					_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP)
				}
			}
		}
	}()
}
