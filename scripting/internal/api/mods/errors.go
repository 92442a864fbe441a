package mods

import (
	"time"

	"github.com/dop251/goja"

	"knight/internal/samp/mod/wire"
	"knight/internal/world/player"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// modError is what Go knows of a ModError. The generator's classes are not
// Errors, and have no stack, so this one is made by hand and declared in the prelude.
type modError struct {
	wire.Error
	// deliberate is true if the script created the error, so that the mod may see it.
	deliberate bool
}

var (
	modErrorClass vm.Class
	modErrorKey   = goja.NewSymbol("ModError")
	// internalError is what a mod gets for any other throw.
	internalError = wire.Error{Code: "internal", Text: "the gamemode's handler failed"}
)

func init() {
	modErrorClass.Declare("ModError")
	bind.DeclareGlobal("ModError", installModError)
}

func installModError(s *vm.Script) goja.Value {
	constructor := s.Constructor("ModError", &modErrorClass, func(c goja.FunctionCall) goja.Value {
		code := string(argModName(s.Arg(c, "ModError", 0, "code")))
		text := s.Arg(c, "ModError", 1, "message").Or(code).Text()
		return newModError(s, c.This.(*goja.Object).Prototype(), &modError{wire.Error{Code: code, Text: text}, true})
	})
	prototype := s.Prototype(&modErrorClass)
	_ = prototype.SetPrototype(s.Realm.NewError("").Prototype()) // cannot fail on a new object
	bind.DefineHidden(prototype, "name", bind.ValueString(s, "ModError"))
	bind.DefineHidden(prototype, "constructor", constructor)
	return constructor
}

func newModError(s *vm.Script, prototype *goja.Object, e *modError) *goja.Object {
	o := s.Realm.NewError(e.Text)
	_ = o.SetPrototype(prototype)
	_ = o.DefineDataPropertySymbol(modErrorKey, s.Runtime.ToValue(e), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE)
	vm.Define(o, "code", bind.ValueString(s, e.Code))
	return o
}

// asModError returns the modError inside a ModError, or nil for any other value.
func asModError(thrown goja.Value) *modError {
	if o, ok := thrown.(*goja.Object); ok && o.ClassName() == "Error" {
		if inner := o.GetSymbol(modErrorKey); inner != nil {
			e, _ := inner.Export().(*modError)
			return e
		}
	}
	return nil
}

// failureFor returns the error that a mod gets when a handler throws.
func failureFor(thrown goja.Value) (why wire.Error, deliberate bool) {
	if e := asModError(thrown); e != nil && e.deliberate {
		return e.Error, true
	}
	return internalError, false
}

// modPromise is a promise that a call or a blob settles.
type modPromise struct {
	*vm.Pending
	script *vm.Script
	// thrown is made at the call, so that its stack has the script's line.
	thrown  *goja.Object
	failure *modError
}

func newModPromise(s *vm.Script) *modPromise {
	failure := &modError{}
	return &modPromise{s.NewPending(), s, newModError(s, s.Prototype(&modErrorClass), failure), failure}
}

// fail rejects a moment later, because the world may be in the middle of a change. The
// delay also slows a loop that retries at once.
func (p *modPromise) fail(why wire.Error) {
	s := p.script
	p.failure.Error = why
	s.World.Timers.After(time.Millisecond, func() {
		p.Reject(func() goja.Value {
			bind.DefineHidden(p.thrown, "message", bind.ValueString(s, why.Text))
			vm.Define(p.thrown, "code", bind.ValueString(s, why.Code))
			return p.thrown
		})
	})
}

type modName string

// argModName reads 1 to 64 of the characters `A-Z a-z 0-9 _ - . :`.
//
//knight:arg ModName = string
func argModName(a vm.Arg) modName {
	name := a.Text()
	a.Check(wire.CheckName(name))
	return modName(name)
}

func modOrigin(event, name string, p *player.Player) vm.Origin {
	return vm.Origin{Event: event + " " + name, Player: vm.WhoIs(p)}
}
