package api

import (
	"time"

	"github.com/dop251/goja"

	"knight/internal/text/errcode"
	"knight/scripting/internal/vm"
)

// errand is the promise of a function whose work is done off the loop.
type errand struct {
	*vm.Pending
	script *vm.Script
	name   string
	// The error is made at once, while the stack still has the script's line.
	thrown *goja.Object
}

func newErrand(s *vm.Script, name string) errand {
	return errand{s.NewIO(), s, name, s.Realm.NewError("")}
}

// sendErrand returns the promise of the function name. If start returns an
// error the work has not begun, and that is the rejection.
func sendErrand(s *vm.Script, name string, start func(errand) error) goja.Value {
	e := newErrand(s, name)
	if err := start(e); err != nil {
		// The delay paces a loop that tries again at once.
		s.World.Background.After(time.Millisecond, func() { e.finish(err, nil) })
	}
	return e.Promise
}

// finish rejects with err, or if that is nil resolves to what value makes.
func (e errand) finish(err error, value func() goja.Value) {
	if err == nil {
		e.Resolve(value)
		return
	}
	if e.name == "Files.write" {
		e.script.Services.Storage.Lose(1)
	}
	e.WarnIfEnded(e.name, err)
	e.Reject(func() goja.Value { return e.errorOf(err, errcode.Of(err)) })
}

// errorOf returns what the script gets for err. The code may be empty.
func (e errand) errorOf(err error, code errcode.Code) goja.Value {
	e.script.NoteFailure(err)
	hide(e.thrown, "message", valueString(e.script, e.name+": "+err.Error()))
	if code != "" {
		vm.Define(e.thrown, "code", valueString(e.script, string(code)))
	}
	return e.thrown
}
