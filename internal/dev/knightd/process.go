package knightd

import (
	"fmt"
	"net/netip"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Timeout ends a wait that would otherwise hang. It is long, because a machine may be busy.
const Timeout = 2 * time.Minute

// Command prepares a program to run in dir, without the KNIGHT_ variables of this process.
func Command(program, dir string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "KNIGHT_") })
	return cmd
}

// ServerCommand prepares a knightd to listen on a free port of loopback. A -bind or -port in args overrides that.
func ServerCommand(program, dir string, args ...string) *exec.Cmd {
	return Command(program, dir, append([]string{"-bind", "127.0.0.1", "-port", "0"}, args...)...)
}

// Process is a running program, and what it has printed.
type Process struct {
	Log
	Cmd *exec.Cmd
	// Ended is closed when the process has ended and its output has been read.
	Ended chan struct{}
}

// Start starts cmd. Its output goes to the log, unless cmd has an output already.
func Start(cmd *exec.Cmd) (*Process, error) {
	p := &Process{Cmd: cmd, Ended: make(chan struct{})}
	if cmd.Stdout == nil {
		cmd.Stdout = &p.Log
	}
	if cmd.Stderr == nil {
		cmd.Stderr = &p.Log
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = cmd.Wait() // the status is in cmd.ProcessState
		close(p.Ended)
	}()
	return p, nil
}

// PID is the process id.
func (p *Process) PID() int { return p.Cmd.Process.Pid }

// Match waits until the output matches a pattern, and returns the last group of the match.
func (p *Process) Match(pattern string) (string, error) {
	re, deadline := regexp.MustCompile(pattern), time.Now().Add(Timeout)
	for {
		over := p.hasEnded() || time.Now().After(deadline)
		if match := re.FindStringSubmatch(p.Printed()); match != nil {
			return match[len(match)-1], nil
		}
		if over {
			return "", fmt.Errorf("%v did not print %q:\n%s", p.Cmd.Args, pattern, p.Printed())
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// Listening waits until a knightd listens for players, and returns its address.
func (p *Process) Listening() (netip.AddrPort, error) {
	address, err := p.Match(`listening.*?(\d+\.\d+\.\d+\.\d+:\d+)\D`)
	if err != nil {
		return netip.AddrPort{}, err
	}
	return netip.ParseAddrPort(address)
}

func (p *Process) hasEnded() bool {
	select {
	case <-p.Ended:
		return true
	default:
		return false
	}
}

// Kill ends the process at once, and waits until it has ended.
func (p *Process) Kill() {
	_ = p.Cmd.Process.Kill() // it may have ended already
	<-p.Ended
}

// Wait waits until the process has ended, and kills it after Timeout.
func (p *Process) Wait() {
	defer time.AfterFunc(Timeout, p.Kill).Stop()
	<-p.Ended
}

// Stop ends the process as Ctrl+C would. It fails unless the process was still
// running, exits with status 0, and has logged no Go panic.
func (p *Process) Stop() error {
	if p.hasEnded() {
		return fmt.Errorf("%v ended by itself, with %v; its log ends:\n%s", p.Cmd.Args, p.Cmd.ProcessState, p.Tail())
	}
	_ = p.Cmd.Process.Signal(os.Interrupt) // if this fails, Wait kills it
	p.Wait()
	if !p.Cmd.ProcessState.Success() {
		return fmt.Errorf("%v stopped with %v; its log ends:\n%s", p.Cmd.Args, p.Cmd.ProcessState, p.Tail())
	}
	return p.loggedPanic()
}
