package terminal

import (
	"os"

	"golang.org/x/sys/windows"
)

// readKeys makes the console hand over each key, without an echo, and obey
// escape sequences. Ctrl+C stays a signal.
func readKeys(in, out *os.File) (restore func(), err error) {
	keyboard, screen := windows.Handle(in.Fd()), windows.Handle(out.Fd())
	var found, output uint32
	if err := windows.GetConsoleMode(screen, &output); err != nil {
		return nil, err
	}
	if err := windows.SetConsoleMode(screen, output|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING); err != nil {
		return nil, err
	}
	if err := windows.GetConsoleMode(keyboard, &found); err != nil {
		return nil, err
	}
	mode := found&^(windows.ENABLE_LINE_INPUT|windows.ENABLE_ECHO_INPUT) | windows.ENABLE_VIRTUAL_TERMINAL_INPUT
	if err := windows.SetConsoleMode(keyboard, mode); err != nil {
		return nil, err
	}
	return func() { _ = windows.SetConsoleMode(keyboard, found) }, nil // it fails if the console is gone
}

// Windows has no job control.

func inForeground(*os.File) bool { return true }
func ignoreBackgroundSignals()   {}
func followJobControl(*editor)   {}
