package vm

import (
	"errors"
	"fmt"

	"github.com/dop251/goja"

	"knight/scripting/internal/clone"
)

// exposed is a function that one script offers to all, and the handle of that offer.
type exposed struct {
	name     string
	script   *Script
	fn       Func
	disabled bool
}

func (e *exposed) offered() bool      { return e.script.Slot.group.exposed[e.name] == e }
func (e *exposed) Enabled() bool      { return e.offered() && !e.disabled }
func (e *exposed) SetEnabled(on bool) { e.disabled = !on }

func (e *exposed) Remove() bool {
	if !e.offered() {
		return false
	}
	delete(e.script.Slot.group.exposed, e.name)
	return true
}

// Expose offers fn to [Script.CallExposed] of every script. The name must be free.
func (s *Script) Expose(name string, fn Func) (Handle, error) {
	all := s.Slot.group.exposed
	if other := all[name]; other != nil {
		return nil, fmt.Errorf("%q is exposed already, by %s at %v", name, other.script.Slot.Title(), other.fn.Source.Position())
	}
	all[name] = &exposed{name: name, script: s, fn: fn}
	return all[name], nil
}

// IsExposed reports whether some script offers a function of that name.
func (s *Script) IsExposed(name string) bool {
	e := s.Slot.group.exposed[name]
	return e != nil && e.Enabled()
}

// CallExposed runs an exposed function on copies of args, and returns a copy of its
// result, or a promise of that. It throws if the function does.
func (s *Script) CallExposed(name string, args []goja.Value) (goja.Value, error) {
	if !s.IsExposed(name) {
		return nil, fmt.Errorf("no running script exposes %q", name)
	}
	copier := s.Realm.NewCopier(clone.Structured)
	copies := make([]clone.Value, len(args))
	for i, arg := range args {
		var err error
		copies[i], err = copier.Copy(arg, fmt.Sprintf("args[%d]", i))
		if err != nil {
			return nil, fmt.Errorf("%w, which cannot be copied", err)
		}
	}

	e := s.Slot.group.exposed[name]
	callee, origin := e.script, Origin{Event: "system.call(" + name + ")", Player: s.origin.Player}
	var result clone.Value
	var promise goja.Value
	_, err := callee.enter(origin, callee.Native(func() goja.Value {
		builder := callee.Realm.NewBuilder()
		built := make([]goja.Value, len(copies))
		for i, arg := range copies {
			built[i] = builder.Build(arg)
		}
		value := e.fn.Invoke(built...)
		if asPromise(value) != nil {
			promise = value
		} else {
			result = callee.copyResult(value)
		}
		return goja.Undefined()
	}), nil)
	if err == nil && promise != nil {
		return s.follow(e, origin, promise), nil
	}
	if err != nil {
		err = callee.explain(err, e.fn.Source)
	}
	callee.reportRejections(e.fn.Source)
	if err != nil {
		panic(s.callFailure(e, err))
	}
	return s.Realm.NewBuilder().Build(result), nil
}

func (s *Script) copyResult(value goja.Value) clone.Value {
	copied, err := s.Realm.NewCopier(clone.Structured).Copy(value, "the result")
	if err != nil {
		s.Throw("%v, which cannot be copied", err)
	}
	return copied
}

func (s *Script) callFailure(e *exposed, err error) goja.Value {
	// The text is cut, because scripts that call each other without end would nest it.
	return s.Realm.NewError(fmt.Sprintf("system.call: %q failed in %s: %.1000s", e.name, e.script.Slot.Title(), err))
}

// follow returns a promise of s that settles as the callee's promise does. It
// is rejected if the callee's version ends first.
func (s *Script) follow(e *exposed, origin Origin, promise goja.Value) goja.Value {
	callee, pending := e.script, s.NewPending()
	settle := func(result clone.Value, err error) {
		s.World.Background.After(0, func() {
			if err != nil {
				pending.Reject(func() goja.Value { return s.callFailure(e, err) })
			} else {
				pending.Resolve(func() goja.Value { return s.Realm.NewBuilder().Build(result) })
			}
		})
	}
	waiting := callee.Running.OnDrop(func() {
		settle(clone.Value{}, errors.New("it was reloaded or unloaded before it answered"))
	})
	callee.await(origin, promise, e.fn.Source, func(value goja.Value, fault *Fault) {
		waiting.Release()
		var result clone.Value
		if fault != nil {
			settle(result, fault)
			return
		}
		err := callee.try(func() { result = callee.copyResult(value) })
		if err != nil {
			err = callee.explain(err, e.fn.Source)
		}
		settle(result, err)
	})
	return pending.Promise
}
