package terminal

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// A panic off the main goroutine runs no deferred Release, so the shell has to restore the terminal.
func TestTheShellRestoresTheTerminalAfterACrash(t *testing.T) {
	if os.Getenv("CRASH_AT_THE_PROMPT") != "" {
		Open().ReadLines(80, nil, func(string) { go panic("a bug") })
	}
	bash, err := exec.LookPath("bash")
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip("this needs bash")
	}
	self, _ := os.Executable()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute) // only bounds a hang
	defer cancel()
	// Without editing, bash leaves the mode alone at its own prompt.
	shell := exec.CommandContext(ctx, bash, "--norc", "--noediting", "+o", "history", "-i")
	shell.Dir, shell.Env = t.TempDir(), []string{"TERM=xterm", "PS1=shell> ", "CRASH_AT_THE_PROMPT=1"}
	keyboard, err := pty.Start(shell)
	if err != nil {
		t.Skip("no pseudo-terminal here:", err)
	}
	defer func() { _, _, _ = shell.Process.Signal(syscall.SIGHUP), keyboard.Close(), shell.Wait() }()
	screen := bufio.NewReader(keyboard)
	echoesAfter := func(line, until string) bool {
		t.Helper()
		fmt.Fprint(keyboard, line+"\r")
		for shown := ""; !strings.Contains(shown, until); {
			more, err := screen.ReadString('>')
			shown += more
			if err != nil {
				t.Fatalf("no %q in\n%s", until, shown)
			}
		}
		mode, err := unix.IoctlGetTermios(int(keyboard.Fd()), unix.TCGETS)
		if err != nil {
			t.Fatal(err)
		}
		return mode.Lflag&(unix.ECHO|unix.ICANON) == unix.ECHO|unix.ICANON
	}
	if echoesAfter(fmt.Sprintf("ulimit -c 0; '%s' -test.run=%s", self, t.Name()), "knight>") {
		t.Error("the prompt has not taken the keys")
	}
	if !echoesAfter("crash", "shell>") {
		t.Error("the terminal is left without echo")
	}
}
