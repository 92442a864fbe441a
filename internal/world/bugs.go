package world

import (
	"runtime/debug"

	"knight/internal/logging"
)

// Survive is deferred as the last line of defence: a Go panic costs one
// message, timer or piece of posted work, not the server.
func (w *World) Survive() {
	if bug := recover(); bug != nil {
		w.ReportBug(bug)
	}
}

// ReportBug counts and logs a panic. It must be called while its stack still stands.
func (w *World) ReportBug(bug any) {
	w.Meters.InternalErrors++
	if ok, skipped := w.bugLog.Allow(w.Env.Now()); ok {
		w.Log.Error("internal error in Knight; a message or timer was dropped",
			"error", bug, logging.Skipped(skipped), logging.Detail(string(debug.Stack())))
	}
}
