package vm

import (
	"github.com/dop251/goja"

	"knight/internal/world/takeover"
)

// Once runs fn if no version has run that key yet, and returns its result. A
// run that throws or rejects is undone.
func (s *Script) Once(key string, fn Func) goja.Value {
	once := s.Slot.Entities.Once(key)
	if once == nil {
		return goja.Undefined()
	}
	outer := s.origin
	defer func() { s.origin = outer }()
	s.origin.Scope = takeover.Scope{Once: once, Key: outer.Scope.Key}
	result, err := fn.call(goja.Undefined())
	if err != nil {
		once.Undo()
		panic(err)
	}
	if asPromise(result) == nil {
		return result
	}
	return s.Realm.Then(result, goja.Undefined(), s.Runtime.ToValue(func(c goja.FunctionCall) goja.Value {
		once.Undo()
		panic(c.Argument(0))
	}))
}
