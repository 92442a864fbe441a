package knightd

import (
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// Child is a process that belongs to a test. It is killed when the test ends,
// and fails the test if it has logged a Go panic.
type Child struct {
	*Process
	T testing.TB
}

// Path is [Program] for a test.
func Path(t testing.TB, name string) string {
	t.Helper()
	path, err := Program(name)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// Exec starts any command as a child of the test.
func Exec(t testing.TB, cmd *exec.Cmd) *Child {
	t.Helper()
	p, err := Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		p.Kill()
		if err := p.loggedPanic(); err != nil {
			t.Error(err)
		}
	})
	return &Child{p, t}
}

// Run starts knightd in dir, with exactly these arguments.
func Run(t testing.TB, dir string, args ...string) *Child {
	t.Helper()
	return Exec(t, Command(Path(t, "knightd"), dir, args...))
}

// Serve starts knightd in dir, on a free port of loopback.
func Serve(t testing.TB, dir string, args ...string) *Child {
	t.Helper()
	return Exec(t, ServerCommand(Path(t, "knightd"), dir, args...))
}

// Client starts knight-client in dir, with exactly these arguments.
func Client(t testing.TB, dir string, args ...string) *Child {
	t.Helper()
	return Exec(t, Command(Path(t, "knight-client"), dir, args...))
}

// Bot starts knight-client against a port of loopback. Spaces separate the flags.
func Bot(t testing.TB, port, flags string) *Child {
	t.Helper()
	return Client(t, "", append([]string{"-host", "127.0.0.1", "-port", port}, strings.Fields(flags)...)...)
}

// Await waits until the output matches a pattern, and returns the last group of the match.
func (c *Child) Await(pattern string) string {
	c.T.Helper()
	group, err := c.Match(pattern)
	if err != nil {
		c.T.Fatal(err)
	}
	return group
}

// Port waits until a knightd listens for players, and returns its port.
func (c *Child) Port() string {
	c.T.Helper()
	address, err := c.Listening()
	if err != nil {
		c.T.Fatal(err)
	}
	return strconv.Itoa(int(address.Port()))
}

// Signal sends a signal to the process.
func (c *Child) Signal(signal os.Signal) {
	c.T.Helper()
	if err := c.Cmd.Process.Signal(signal); err != nil {
		c.T.Fatal(err)
	}
}

// ExpectExit waits for the process to end, and checks its status and that it has printed every part.
func (c *Child) ExpectExit(status int, parts ...string) {
	c.T.Helper()
	c.Wait()
	printed := c.Printed()
	missing := slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(printed, part) })
	if got := c.Cmd.ProcessState.ExitCode(); got != status || missing {
		c.T.Errorf("%v: want status %d and %q, got %d and:\n%s", c.Cmd.Args, status, parts, got, printed)
	}
}
