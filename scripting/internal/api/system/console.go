package system

import (
	"context"
	"log/slog"
	"strings"

	"github.com/dop251/goja"

	"knight/internal/logging"
	"knight/scripting/internal/inspect"
	"knight/scripting/internal/vm"
)

func logValues(s *vm.Script, level slog.Level, values []goja.Value) {
	log := s.World.Log
	if !log.Enabled(context.Background(), level) {
		return
	}
	// Later lines are indented, so that none can pass for the server's own.
	first, rest, _ := strings.Cut(inspect.Line(s.Realm, values), "\n")
	log.LogAttrs(logging.FromScript(), level, first, logging.Detail(rest))
}

// Log writes its arguments to the server's log, with spaces between them.
// Objects are spelt out; text is never a format.
//
//knight:func platform alias=console.log,console.info
func Log(s *vm.Script, values ...goja.Value) { logValues(s, slog.LevelInfo, values) }

// ConsoleDebug is `Log` for lines that show only when `log.level` is `"debug"`.
//
//knight:func platform name=console.debug
func ConsoleDebug(s *vm.Script, values ...goja.Value) { logValues(s, slog.LevelDebug, values) }

// ConsoleWarn is `Log` for a warning.
//
//knight:func platform name=console.warn
func ConsoleWarn(s *vm.Script, values ...goja.Value) { logValues(s, slog.LevelWarn, values) }

// ConsoleError is `Log` for an error.
//
//knight:func platform name=console.error
func ConsoleError(s *vm.Script, values ...goja.Value) { logValues(s, slog.LevelError, values) }
