package vm

import (
	"github.com/dop251/goja"

	"knight/internal/world/takeover"
	"knight/scripting/internal/clone"
)

// keyedResult is what a function of system.keyed returned. It belongs to no runtime.
type keyedResult struct {
	// primitive is set for the usual result, an id, which needs no copy.
	primitive goja.Value
	copied    clone.Value
	promised  bool
}

// Keyed runs fn and returns its result, unless living entities have the key. Then it
// returns a copy of the result that fn had when it made them. A run that throws, rejects
// or is cut off by the end of the version is undone.
func (s *Script) Keyed(name string, fn Arg) goja.Value {
	// Arg.Callback would record the call stack, which is slow for a load with many keys.
	call, ok := goja.AssertFunction(fn.Value)
	if !ok {
		fn.Expect("a function")
	}
	key, started := s.Slot.Entities.Key(s.origin.Scope, name)
	if !started {
		return s.recallKeyed(name, key)
	}
	outer, worked := s.origin, false
	defer func() {
		s.origin = outer
		if !worked {
			key.Undo()
		}
	}()
	s.origin.Scope.Key = key
	result, err := call(goja.Undefined())
	if err != nil {
		panic(err)
	}
	if asPromise(result) == nil {
		s.finishKeyed(key, result, false)
	} else {
		s.origin = outer
		result = s.awaitKeyed(key, result)
		key.Result = result
	}
	worked = true
	return result
}

func (s *Script) recallKeyed(name string, key *takeover.Key) goja.Value {
	if key.Result == nil || s.origin.Scope.Key.Inside(key) {
		s.Throw("system.keyed: the function of the key %q asks for the same key", name)
	}
	kept, finished := key.Result.(*keyedResult)
	if !finished {
		return key.Result.(goja.Value)
	}
	value := kept.primitive
	if value == nil {
		value = s.Realm.NewBuilder().Build(kept.copied)
	}
	if !kept.promised {
		return value
	}
	promise, resolve, _ := s.Runtime.NewPromise()
	if err := resolve(value); err != nil {
		panic(err)
	}
	return s.Runtime.ToValue(promise)
}

func (s *Script) finishKeyed(key *takeover.Key, result goja.Value, promised bool) {
	kept := &keyedResult{promised: promised}
	if goja.IsNumber(result) {
		kept.primitive = result
	} else if !key.Empty() {
		var err error
		kept.copied, err = s.Realm.NewCopier(clone.PlainData).Copy(result, "result")
		if err != nil {
			s.Throw("system.keyed: %v, which a reload cannot keep; return ids, or arrays and objects of them", err)
		}
	}
	key.Result = kept
	key.Finish()
}

// awaitKeyed returns a promise that settles as the given one does, once the run has ended.
func (s *Script) awaitKeyed(key *takeover.Key, promise goja.Value) goja.Value {
	undoAtEnd := s.Running.OnDrop(key.Undo)
	undo := func() {
		undoAtEnd.Release()
		key.Undo()
	}
	var value goja.Value
	finished := s.Realm.Then(promise, s.job(func(result goja.Value) {
		s.finishKeyed(key, result, true)
		undoAtEnd.Release()
		value = result
	}), goja.Undefined())
	return s.Realm.Then(finished,
		s.Runtime.ToValue(func(goja.FunctionCall) goja.Value { return value }),
		s.job(func(reason goja.Value) {
			undo()
			panic(reason)
		}))
}
