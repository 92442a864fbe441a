package e2e

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"knight/internal/dev/harness"
)

// ptyProcess runs on a terminal of its own.
type ptyProcess struct {
	*wireProcess
	keyboard, device *os.File
}

func onTerminal(t *testing.T, name string, args ...string) ptyProcess {
	t.Helper()
	keyboard, device, err := pty.Open()
	if err != nil {
		t.Skip("no pseudo-terminal here:", err)
	}
	ctx, kill := context.WithTimeout(context.Background(), wirePatience)
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = t.TempDir(), device, device, device
	cmd.Env = []string{"TERM=xterm", "KNIGHT_SERVER_BIND=127.0.0.1", "KNIGHT_SERVER_PORT=0", "KNIGHT_LOG_FILE=logs/k.log"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	p := ptyProcess{&wireProcess{t: t, cmd: cmd, ended: make(chan struct{})}, keyboard, device}
	t.Cleanup(kill)
	harness.Must(t, cmd.Start())
	go func() { _, _ = io.Copy(p, keyboard) }()
	go func() {
		_ = cmd.Wait() // expectExit looks at the status
		close(p.ended)
	}()
	t.Cleanup(func() {
		kill()
		<-p.ended
		_, _ = keyboard.Close(), device.Close()
	})
	return p
}

// press types keys, and waits for a pattern in what is printed from then on.
func (p ptyProcess) press(keys, pattern string) {
	p.t.Helper()
	p.mu.Lock()
	p.output.Reset()
	p.mu.Unlock()
	_, err := io.WriteString(p.keyboard, keys)
	harness.Must(p.t, err)
	p.await(pattern)
}

func (p ptyProcess) expectEcho(want bool) {
	p.t.Helper()
	mode, err := unix.IoctlGetTermios(int(p.keyboard.Fd()), unix.TCGETS)
	harness.Must(p.t, err)
	if both := uint32(unix.ECHO | unix.ICANON); (mode.Lflag&both == both) != want {
		p.t.Errorf("the terminal's flags are %#x, want echo and whole lines: %v", mode.Lflag, want)
	}
}

// testTerminal is run by testStdin.
func (c wireCommands) testTerminal(t *testing.T) {
	knightd := filepath.Join(string(c), "knightd")
	p := onTerminal(t, knightd)
	p.await(`\x1b\[92mINF.*listening`)
	p.await("knight> ")
	p.expectEcho(false)
	p.press("playe\t\r", "Nobody is connected")
	p.press("\x1b[A\r", "Nobody is connected")
	p.press("help unb\t\t", "unban  unbanip")
	p.press("\x15\x04", "The server runs on")
	p.press("hunter2\r", "Unknown command")
	p.press("echo hlf\x1b[D\x1b[Da", "hlf.*alf")
	// An entry of the log takes the prompt's row, and the line is drawn again below it.
	harness.Must(t, p.cmd.Process.Signal(syscall.SIGHUP))
	p.await(`\r\x1b\[J[^\n]*gamemode reloaded[^\n]*\nknight> echo half`)
	p.press("\x1a\r", `  half\r`) // with no shell to return to, Ctrl+Z does nothing
	_, _ = io.WriteString(p.keyboard, "exit\r")
	p.expectExit(0)
	p.expectEcho(true)
	log := adminRead(filepath.Join(p.cmd.Dir, "logs", "k.log"))
	if adminHas(t, log, `by="the terminal" command=players`, "stopping"); strings.Contains(log, "hunter") || strings.Contains(log, "\x1b") {
		t.Errorf("the file has\n%s", log)
	}

	p = onTerminal(t, knightd)
	p.await("knight> ")
	_, _ = io.WriteString(p.keyboard, "\x03")
	p.expectExit(0)
	p.expectEcho(true)

	// This shell has job control, and leaves the terminal's mode alone.
	p = onTerminal(t, "/bin/sh", "-mc", `"$0" & echo behind; read x; fg; echo stopped; read x; fg; echo ended; read x`, knightd)
	p.await("listening")
	p.expectEcho(true)
	p.press("\r", "knight> ")
	p.press("\x1a", "stopped")
	p.expectEcho(true)
	p.press("\r", "knight> ")
	p.press("players\r", "Nobody is connected")
	p.press("exit\r", "ended")
	p.expectEcho(true)
}
