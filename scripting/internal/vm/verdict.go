package vm

import "github.com/dop251/goja"

// Allows calls a handler that may refuse, with false or 0. A throw refuses
// too, or a bug in a handler would skip a login.
func (s *Script) Allows(origin Origin, fn Func, args ...goja.Value) bool {
	result, ok := s.Call(origin, fn, args...)
	if promise := asPromise(result); promise != nil {
		s.warnOfLateRefusal(origin, fn, result)
	}
	return ok && !means(result, false)
}

// Claims calls a handler that may take the event for itself, with true, 1 or
// a promise.
func (s *Script) Claims(origin Origin, fn Func, args ...goja.Value) bool {
	result, _ := s.Call(origin, fn, args...)
	return means(result, true) || asPromise(result) != nil
}

// means reports whether v is the given verdict as JavaScript or Pawn spells it.
func means(v goja.Value, verdict bool) bool {
	if goja.IsNumber(v) {
		return (verdict && v.ToFloat() == 1) || (!verdict && v.ToFloat() == 0)
	}
	return isBool(v) && v.ToBoolean() == verdict
}

func (s *Script) warnOfLateRefusal(origin Origin, fn Func, promise goja.Value) {
	s.await(origin, promise, fn.Source, func(value goja.Value, fault *Fault) {
		switch {
		case fault != nil:
			s.report(origin, fault)
		case means(value, false):
			s.report(origin, &Fault{
				Position: fn.Source.Position(),
				Message:  "an async handler cannot refuse " + origin.Event + ", which has gone ahead; decide in a plain function",
				warning:  true,
			})
		}
	})
}
