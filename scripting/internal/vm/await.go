package vm

import "github.com/dop251/goja"

// Await calls a function that may be async, and then done with its fault, if
// any. done runs inside the runtime, or never if the promise does not settle.
func (s *Script) Await(origin Origin, fn Func, args []goja.Value, done func(*Fault)) {
	result, err := s.enter(origin, fn, args)
	switch {
	case err != nil:
		done(s.explain(err, fn.Source))
	case asPromise(result) != nil:
		s.await(origin, result, fn.Source, func(_ goja.Value, fault *Fault) { done(fault) })
	default:
		done(nil)
	}
	s.reportRejections(fn.Source)
}

// CallThen is [Script.Call] for a function that may be async. It calls done when the
// function has returned or failed, but never after the version has ended.
func (s *Script) CallThen(origin Origin, fn Func, done func()) {
	result, _ := s.Call(origin, fn)
	if asPromise(result) == nil {
		done()
		return
	}
	s.await(origin, result, fn.Source, func(_ goja.Value, fault *Fault) {
		if fault != nil {
			s.report(origin, fault)
		}
		done()
	})
}
