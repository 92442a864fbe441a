package gobind

import "reflect"

// directCall returns a call of fn on the arguments in fr that needs no
// reflection, or nil if fn has none of the common signatures. reflect.Value.Call
// alone takes longer than a whole call of a built-in function.
func directCall(fn any, fr *frame) func() {
	for _, try := range []func(any, *frame) func(){withArguments[int], withArguments[float64], withArguments[string]} {
		if call := try(fn, fr); call != nil {
			return call
		}
	}
	return nil
}

func withArguments[A any](fn any, fr *frame) func() {
	for _, try := range []func(any, *frame) func(){withResult[A, int], withResult[A, float64], withResult[A, bool], withResult[A, string]} {
		if call := try(fn, fr); call != nil {
			return call
		}
	}
	return nil
}

// withResult knows functions of up to six arguments of type A, and those with an id before up to four.
func withResult[A, R any](fn any, fr *frame) func() {
	var id *int
	var a [6]*A
	for i, arg := range fr.args[:min(len(a), len(fr.args))] {
		a[i], _ = arg.Addr().Interface().(*A)
		if i == 0 {
			id, _ = arg.Addr().Interface().(*int)
		}
	}
	r := new(R)
	var call func()
	switch f := fn.(type) {
	case func() R:
		call = func() { *r = f() }
	case func(A) R:
		call = func() { *r = f(*a[0]) }
	case func(A, A) R:
		call = func() { *r = f(*a[0], *a[1]) }
	case func(A, A, A) R:
		call = func() { *r = f(*a[0], *a[1], *a[2]) }
	case func(A, A, A, A) R:
		call = func() { *r = f(*a[0], *a[1], *a[2], *a[3]) }
	case func(A, A, A, A, A) R:
		call = func() { *r = f(*a[0], *a[1], *a[2], *a[3], *a[4]) }
	case func(A, A, A, A, A, A) R:
		call = func() { *r = f(*a[0], *a[1], *a[2], *a[3], *a[4], *a[5]) }
	case func(int, A) R:
		call = func() { *r = f(*id, *a[1]) }
	case func(int, A, A) R:
		call = func() { *r = f(*id, *a[1], *a[2]) }
	case func(int, A, A, A) R:
		call = func() { *r = f(*id, *a[1], *a[2], *a[3]) }
	case func(int, A, A, A, A) R:
		call = func() { *r = f(*id, *a[1], *a[2], *a[3], *a[4]) }
	default:
		return nil
	}
	fr.result = reflect.ValueOf(r).Elem()
	return call
}
