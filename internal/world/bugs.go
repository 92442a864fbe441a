package world

import (
	"runtime/debug"

	"knight/internal/logging"
	"knight/internal/machine/work"
)

// Survive recovers from a Go panic when it is deferred, so that the panic costs one message,
// timer or piece of posted work, and not the server.
func (w *World) Survive() {
	if bug := recover(); bug != nil {
		w.ReportBug(bug)
	}
}

// ReportBug counts and logs a panic. Call it from the deferred function, where the stack of
// the panic can be read. A [work.PanicError] carries its own stack.
func (w *World) ReportBug(bug any) {
	w.Meters.InternalErrors++
	if ok, skipped := w.bugLog.Allow(w.Env.Now()); ok {
		outcome, stack := "a message or timer was dropped", string(debug.Stack())
		if caught, offLoop := bug.(*work.PanicError); offLoop {
			outcome, bug, stack = "a call failed", caught.Value, caught.Stack
		}
		w.Log.Error("internal error in Knight; "+outcome, "error", bug, logging.Skipped(skipped), logging.Detail(stack))
	}
}
