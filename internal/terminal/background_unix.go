//go:build unix

package terminal

import (
	"os/signal"
	"syscall"
)

// surviveBackground makes a background job's read fail, where it would
// otherwise stop the whole process.
func surviveBackground() { signal.Ignore(syscall.SIGTTIN) }
