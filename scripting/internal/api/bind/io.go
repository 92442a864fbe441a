package bind

import (
	"time"

	"github.com/dop251/goja"

	"knight/internal/text/errcode"
	"knight/scripting/internal/vm"
)

// IOCall is the promise of a function whose work is done off the loop.
type IOCall struct {
	*vm.Pending
	Script *vm.Script
	Name   string // of the script function
	// thrown is made at the call, so that its stack has the script's line.
	thrown *goja.Object
}

// NewIOCall makes the promise of the script function name.
func NewIOCall(s *vm.Script, name string) IOCall {
	return IOCall{s.NewIO(), s, name, s.Realm.NewError("")}
}

// StartIO calls start, and returns the promise of the script function name. If start
// returns an error, the work has not begun and the promise rejects with that error.
func StartIO(s *vm.Script, name string, start func(IOCall) error) goja.Value {
	e := NewIOCall(s, name)
	if err := start(e); err != nil {
		// The delay slows a loop that retries at once.
		s.World.Background.After(time.Millisecond, func() { e.Finish(err, nil) })
	}
	return e.Promise
}

// Finish rejects the promise with err. If err is nil, it resolves to what value returns.
func (e IOCall) Finish(err error, value func() goja.Value) {
	if err == nil {
		e.Resolve(value)
		return
	}
	e.WarnIfEnded(e.Name, err)
	e.Reject(func() goja.Value { return e.ErrorOf(err, errcode.Of(err)) })
}

// ErrorOf returns what the script gets for err. The code may be empty.
func (e IOCall) ErrorOf(err error, code errcode.Code) goja.Value {
	e.Script.NoteFailure(err)
	DefineHidden(e.thrown, "message", ValueString(e.Script, e.Name+": "+err.Error()))
	if code != "" {
		vm.Define(e.thrown, "code", ValueString(e.Script, string(code)))
	}
	return e.thrown
}

// DefineHidden defines a property that is not enumerable.
func DefineHidden(o *goja.Object, name string, value goja.Value) {
	_ = o.DefineDataProperty(name, value, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE)
}
