package vm

import (
	"fmt"
	"runtime/debug"

	"github.com/dop251/goja"

	"knight/scripting/internal/bundle"
)

// Func is a script's function, with the place that handed it over.
type Func struct {
	call goja.Callable
	// Source stands in for the stack where an error has none.
	Source bundle.Position
}

// Here is the innermost line of the gamemode that is running.
func (s *Script) Here() bundle.Position {
	const enough = 8
	for _, frame := range s.Runtime.CaptureCallStack(enough, nil) {
		if at, ok := s.bundle.Locate(frame); ok {
			return at
		}
	}
	return bundle.Position{}
}

// Call runs a script's function. If it throws or runs too long, that is logged
// and ok is false.
func (s *Script) Call(origin Origin, fn Func, args ...goja.Value) (result goja.Value, ok bool) {
	if s.ended {
		return goja.Undefined(), false
	}
	result, err := s.enter(origin, fn, args)
	if err != nil && !s.unwinding(err) {
		s.report(origin, s.explain(err, fn.Source))
	}
	s.reportRejections(fn.Source)
	return result, err == nil
}

// enter is the one way into JavaScript.
func (s *Script) enter(origin Origin, fn Func, args []goja.Value) (result goja.Value, err error) {
	outer := s.origin
	s.origin = origin
	if s.depth++; s.depth == 1 {
		s.watchdog.arm()
	}
	defer func() {
		if bug := recover(); bug != nil {
			err = &panicError{bug, debug.Stack()}
		}
		if err != nil {
			result = goja.Undefined()
		}
		if s.depth--; s.depth == 0 {
			s.watchdog.disarm()
		}
		s.origin = outer
	}()
	return fn.call(goja.Undefined(), args...)
}

// Native wraps Go code that touches script values, since any getter on them
// may throw or hang.
func (s *Script) Native(fn func() goja.Value) Func {
	call, _ := goja.AssertFunction(s.Runtime.ToValue(func(goja.FunctionCall) goja.Value { return fn() }))
	return Func{call: call}
}

// try runs such code, and returns what it threw instead of logging it.
func (s *Script) try(fn func()) error {
	_, err := s.enter(s.origin, s.Native(func() goja.Value {
		fn()
		return goja.Undefined()
	}), nil)
	return err
}

// panicError is a Go panic under a script call, which is Knight's own bug.
type panicError struct {
	value any
	stack []byte
}

func (e *panicError) Error() string { return fmt.Sprint("internal error in Knight: ", e.value) }
