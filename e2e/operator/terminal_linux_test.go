package operator

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"knight/internal/dev/harness"
	"knight/internal/dev/knightd"
	"knight/internal/dev/testfile"
)

// ptyProcess runs on a terminal of its own.
type ptyProcess struct {
	*knightd.Child
	keyboard, device *os.File
}

func onTerminal(t *testing.T, name string, args ...string) ptyProcess {
	t.Helper()
	keyboard, device, err := pty.Open()
	if err != nil {
		t.Skip("no pseudo-terminal here:", err)
	}
	t.Cleanup(func() { _, _ = keyboard.Close(), device.Close() })
	cmd := knightd.Command(name, t.TempDir(), args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = device, device, device
	cmd.Env = []string{"TERM=xterm", "KNIGHT_SERVER_BIND=127.0.0.1", "KNIGHT_SERVER_PORT=0", "KNIGHT_LOG_FILE=logs/k.log"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	p := ptyProcess{knightd.Exec(t, cmd), keyboard, device}
	go func() { _, _ = io.Copy(p, keyboard) }()
	return p
}

// press types keys, and waits for a pattern in what is printed from then on.
func (p ptyProcess) press(keys, pattern string) {
	p.T.Helper()
	_, _ = io.WriteString(p, "\n") // Take leaves an unfinished line
	p.Take()
	_, err := io.WriteString(p.keyboard, keys)
	harness.Must(p.T, err)
	p.Await(pattern)
}

func (p ptyProcess) expectEcho(want bool) {
	p.T.Helper()
	mode, err := unix.IoctlGetTermios(int(p.keyboard.Fd()), unix.TCGETS)
	harness.Must(p.T, err)
	if both := uint32(unix.ECHO | unix.ICANON); (mode.Lflag&both == both) != want {
		p.T.Errorf("the terminal's flags are %#x, want echo and whole lines: %v", mode.Lflag, want)
	}
}

func TestConsoleOnATerminal(t *testing.T) {
	t.Parallel()
	program := knightd.Path(t, "knightd")
	p := onTerminal(t, program)
	p.Await(`\x1b\[92mINF.*listening`)
	p.Await("knight> ")
	p.expectEcho(false)
	p.press("playe\t\r", "Nobody is connected")
	p.press("\x1b[A\r", "Nobody is connected")
	p.press("help unb\t\t", "unban  unbanip")
	p.press("\x15\x04", "The server runs on")
	p.press("hunter2\r", "Unknown command")
	p.press("echo hlf\x1b[D\x1b[Da", "hlf.*alf")
	// An entry of the log takes the prompt's row, and the line is drawn again below it.
	p.Signal(syscall.SIGHUP)
	p.Await(`\r\x1b\[J[^\n]*gamemode reloaded[^\n]*\nknight> echo half`)
	p.press("\x1a\r", `  half\r`) // with no shell to return to, Ctrl+Z does nothing
	_, _ = io.WriteString(p.keyboard, "exit\r")
	p.ExpectExit(0)
	p.expectEcho(true)
	log := testfile.ReadOrEmpty(filepath.Join(p.Cmd.Dir, "logs", "k.log"))
	harness.Contains(t, log, `by="the terminal" command=players`, "stopping")
	if strings.Contains(log, "hunter") || strings.Contains(log, "\x1b") {
		t.Errorf("the file has\n%s", log)
	}

	p = onTerminal(t, program)
	p.Await("knight> ")
	_, _ = io.WriteString(p.keyboard, "\x03")
	p.ExpectExit(0)
	p.expectEcho(true)

	// This shell has job control, and leaves the terminal's mode alone.
	p = onTerminal(t, "/bin/sh", "-mc", `"$0" & echo behind; read x; fg; echo stopped; read x; fg; echo ended; read x`, program)
	p.Await("listening")
	p.expectEcho(true)
	p.press("\r", "knight> ")
	p.press("\x1a", "stopped")
	p.expectEcho(true)
	p.press("\r", "knight> ")
	p.press("players\r", "Nobody is connected")
	p.press("exit\r", "ended")
	p.expectEcho(true)
}
