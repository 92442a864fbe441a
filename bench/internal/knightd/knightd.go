// Package knightd starts a server for a long measurement, and reads its gauges.
package knightd

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const startTime, stopTime = time.Minute, 20 * time.Second

// Program returns the path of the given knightd, or else of one that it compiles into a folder.
func Program(ctx context.Context, given, dir string) (string, error) {
	if given != "" {
		return filepath.Abs(given)
	}
	program := filepath.Join(dir, "knightd")
	if out, err := exec.CommandContext(ctx, "go", "build", "-o", program, "knight/cmd/knightd").CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, out)
	}
	return program, nil
}

// Server is a running knightd, with its admin server.
type Server struct {
	Addr netip.AddrPort
	Log  Log

	cmd          *exec.Cmd
	admin, token string
	ended        chan struct{}
}

// Start runs the main.js of a folder on a free port of a local address. All
// settings are the defaults, but for the given variables.
func Start(program, dir string, bind netip.Addr, settings ...string) (*Server, error) {
	free, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &Server{admin: free.Addr().String(), token: rand.Text(), ended: make(chan struct{})}
	if err := free.Close(); err != nil {
		return nil, err
	}
	listening := make(chan netip.AddrPort, 1)
	s.Log.listening = listening
	s.cmd = exec.Command(program, "-bind", bind.String(), "-port", "0", "-gamemode", "main.js")
	s.cmd.Dir, s.cmd.Stdout, s.cmd.Stderr = dir, &s.Log, &s.Log
	s.cmd.Env = slices.Concat(
		slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "KNIGHT_") }),
		[]string{"KNIGHT_ADMIN_LISTEN=" + s.admin, "KNIGHT_ADMIN_TOKEN=" + s.token}, settings)
	if err := s.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = s.cmd.Wait() // Stop looks at the status
		close(s.ended)
	}()
	select {
	case s.Addr = <-listening:
		return s, nil
	case <-s.ended:
	case <-time.After(startTime):
	}
	return nil, errors.Join(fmt.Errorf("knightd did not start; its log ends:\n%s", s.Log.Tail()), s.Stop())
}

// PID is its process id.
func (s *Server) PID() int { return s.cmd.Process.Pid }

// Stop ends it as Ctrl+C would. It fails unless the server was still running,
// leaves cleanly, and has logged no internal error.
func (s *Server) Stop() error {
	select {
	case <-s.ended:
		return fmt.Errorf("knightd ended by itself, with %v; its log ends:\n%s", s.cmd.ProcessState, s.Log.Tail())
	default:
	}
	_ = s.cmd.Process.Signal(os.Interrupt) // if that fails, it is killed
	select {
	case <-s.ended:
	case <-time.After(stopTime):
		_ = s.cmd.Process.Kill()
		<-s.ended
	}
	if !s.cmd.ProcessState.Success() {
		return fmt.Errorf("knightd stopped with %v; its log ends:\n%s", s.cmd.ProcessState, s.Log.Tail())
	}
	return s.Log.bug()
}
