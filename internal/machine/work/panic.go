package work

import (
	"fmt"
	"runtime/debug"

	"knight/internal/machine"
)

// PanicError is a panic that [Try] caught: a fault of Knight or of a library.
type PanicError struct {
	Value any
	Stack string
}

func (e *PanicError) Error() string { return fmt.Sprintf("internal error in Knight: %v", e.Value) }

// PanicReporter is a [machine.Env] that logs panics. Any goroutine may call it.
type PanicReporter interface {
	ReportPanic(*PanicError)
}

// Report hands a panic to env, if that is a [PanicReporter].
func Report(env machine.Env, caught *PanicError) {
	if reporter, ok := env.(PanicReporter); ok {
		reporter.ReportPanic(caught)
	}
}

// Try runs fn, and returns a panic in it as a *PanicError. Work off the loop
// goes through it, so that a panic fails one call instead of ending the process.
func Try(env machine.Env, fn func() error) (err error) {
	defer func() {
		value := recover()
		if value == nil {
			return
		}
		caught := &PanicError{value, string(debug.Stack())}
		Report(env, caught)
		err = caught
	}()
	return fn()
}

// TryValue is [Try] for a function with a result.
func TryValue[T any](env machine.Env, fn func() (T, error)) (result T, err error) {
	err = Try(env, func() error {
		result, err = fn()
		return err
	})
	return result, err
}
