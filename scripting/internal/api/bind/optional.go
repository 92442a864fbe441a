package bind

import (
	"knight/scripting/internal/vm"
)

// Optional is an argument or a field that may be absent.
type Optional[T any] struct {
	Value T
	Given bool
}

// Some returns an [Optional] that is present.
func Some[T any](value T) Optional[T] { return Optional[T]{value, true} }

// Or returns the value, or fallback if it is absent.
func (o Optional[T]) Or(fallback T) T {
	if o.Given {
		return o.Value
	}
	return fallback
}

// ArgOptional calls read, unless the argument was left out.
func ArgOptional[T any](a vm.Arg, read func(vm.Arg) T) Optional[T] {
	if !a.Given() {
		return Optional[T]{}
	}
	return Some(read(a))
}

// ArgOptionalWithin is [ArgOptional] for an integer from low to high.
func ArgOptionalWithin[T any](a vm.Arg, low, high int64, read func(vm.Arg) T) Optional[T] {
	return ArgOptional(a, func(a vm.Arg) T { return read(a.Within(low, high)) })
}
