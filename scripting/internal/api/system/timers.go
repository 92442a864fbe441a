package system

import (
	"math"
	"time"

	"github.com/dop251/goja"

	"knight/internal/world"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// SetTimeout calls a function once, after at least 1 ms, and returns the
// timer's id. A reload cancels every timer; see `system.task` for one that stays.
//
//knight:func platform name=setTimeout
//knight:default ms=0
//knight:ts generic <A extends unknown[]>
//knight:ts handler (...args: A) => unknown
//knight:ts args A | []
func SetTimeout(s *vm.Script, handler vm.Func, ms bind.Delay, args ...goja.Value) (int, error) {
	return s.SetTimer(handler, time.Duration(ms), false, args)
}

// SetInterval calls a function every `ms` milliseconds, and returns the timer's id.
// Calls that a busy server missed are skipped.
//
//knight:func platform name=setInterval
//knight:default ms=0
//knight:ts generic <A extends unknown[]>
//knight:ts handler (...args: A) => unknown
//knight:ts args A | []
func SetInterval(s *vm.Script, handler vm.Func, ms bind.Delay, args ...goja.Value) (int, error) {
	return s.SetTimer(handler, time.Duration(ms), true, args)
}

// ClearTimeout cancels a timer of `setTimeout` or `setInterval`.
//
//knight:func platform name=clearTimeout alias=clearInterval
//knight:ts id number | null | undefined
func ClearTimeout(s *vm.Script, id vm.Arg) {
	if id.Given() && !goja.IsNull(id.Value) {
		s.ClearTimer(int(id.Integer(math.MinInt64, math.MaxInt64)))
	}
}

// QueueMicrotask calls a function as soon as the running code has returned.
//
//knight:func platform name=queueMicrotask
func QueueMicrotask(s *vm.Script, handler vm.Func) { s.Microtask(handler) }

// PerformanceNow returns the milliseconds since the server started, with a fraction.
// It never goes backwards, and a reload does not reset it.
//
//knight:func platform name=performance.now
func PerformanceNow(w *world.World) float64 {
	return float64(w.Env.Now().Sub(w.Epoch)) / float64(time.Millisecond)
}
