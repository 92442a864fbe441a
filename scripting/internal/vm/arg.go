package vm

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"knight/internal/text/suggest"
	"knight/scripting/internal/clone"
	"knight/scripting/internal/inspect"
)

// Arg is a value that a script passed, with the names that an error needs.
// Its methods return the value as a Go type, or throw.
type Arg struct {
	Script     *Script
	Value      goja.Value
	Func, Name string
}

// Arg returns argument i of a call of the function fn.
func (s *Script) Arg(c goja.FunctionCall, fn string, i int, name string) Arg {
	return Arg{s, c.Argument(i), fn, name}
}

// Throw throws a TypeError into the script.
func (s *Script) Throw(format string, args ...any) {
	panic(s.Runtime.NewTypeError("%s", fmt.Sprintf(format, args...)))
}

// Check throws err, if there is one, as the failure of the function fn.
func (s *Script) Check(fn string, err error) {
	if err != nil {
		panic(s.Realm.NewError(fn + ": " + err.Error()))
	}
}

// Show describes a value in a few words, for an error.
func (s *Script) Show(v goja.Value) string { return inspect.Brief(s.Realm, v) }

// Expect throws: the argument had to be as described.
func (a Arg) Expect(what string) {
	a.Script.Throw("%s: %s must be %s, got %s", a.Func, a.Name, what, a.Script.Show(a.Value))
}

// Check throws err, if there is one, as this argument's fault.
func (a Arg) Check(err error) {
	if err != nil {
		a.Script.Throw("%s: %s: %v", a.Func, a.Name, err)
	}
}

// Given reports whether the script passed anything.
func (a Arg) Given() bool { return !goja.IsUndefined(a.Value) }

// Or replaces a missing argument with a default.
func (a Arg) Or(fallback any) Arg {
	if !a.Given() {
		a.Value = a.Script.Runtime.ToValue(fallback)
	}
	return a
}

// Number returns a finite number.
func (a Arg) Number() float64 {
	if !goja.IsNumber(a.Value) {
		a.Expect("a number")
	}
	n := a.Value.ToFloat()
	if math.IsNaN(n) || math.IsInf(n, 0) {
		a.Expect("a finite number")
	}
	return n
}

// Integer returns a whole number from low to high.
func (a Arg) Integer(low, high int64) int64 {
	if !goja.IsNumber(a.Value) {
		a.Expect("an integer")
	}
	n := a.Value.ToFloat()
	if n != math.Trunc(n) {
		a.Expect("an integer")
	}
	if n < float64(low) || n > float64(high) {
		a.Expect(fmt.Sprintf("from %d to %d", low, high))
	}
	return int64(n)
}

// PawnInteger is [Arg.Integer] for ported code. As in Pawn, a boolean is 0 or 1,
// and the fraction that a division has left is dropped.
func (a Arg) PawnInteger(low, high int64) int64 {
	var n float64
	if goja.IsNumber(a.Value) || isBool(a.Value) {
		n = math.Trunc(a.Value.ToFloat())
	} else {
		a.Expect("an integer")
	}
	if n >= float64(low) && n <= float64(high) {
		return int64(n)
	}
	if math.IsNaN(n) {
		a.Expect("an integer")
	}
	a.Expect(fmt.Sprintf("from %d to %d", low, high))
	return 0
}

// Exact returns the argument if it is missing or a whole number. It keeps
// [Arg.PawnInteger] from taking anything else.
func (a Arg) Exact() Arg {
	if a.Given() && (!goja.IsNumber(a.Value) || a.Value.ToFloat() != math.Trunc(a.Value.ToFloat())) {
		a.Expect("an integer")
	}
	return a
}

// Within returns the argument if it is from low to high.
func (a Arg) Within(low, high int64) Arg {
	a.PawnInteger(low, high)
	return a
}

var boolType = reflect.TypeFor[bool]()

func isBool(v goja.Value) bool {
	_, boxed := v.(*goja.Object)
	return !boxed && v.ExportType() == boolType
}

// Bool returns a boolean, or as in Pawn whether a number is not 0.
func (a Arg) Bool() bool {
	isNumber := goja.IsNumber(a.Value)
	if (isNumber && math.IsNaN(a.Value.ToFloat())) || (!isNumber && !isBool(a.Value)) {
		a.Expect("true or false")
	}
	return a.Value.ToBoolean()
}

// Text returns a string, or a number as text.
func (a Arg) Text() string {
	if goja.IsNumber(a.Value) {
		a.Number()
	} else if !goja.IsString(a.Value) && !goja.IsBigInt(a.Value) {
		a.Expect("text")
	}
	a.Script.guard.Text(a.Func, a.Value)
	return a.Value.String()
}

// Choice returns the index of a string among the choices.
func (a Arg) Choice(choices ...string) int {
	i := -1
	if goja.IsString(a.Value) {
		i = slices.Index(choices, a.Value.String())
	}
	if i < 0 {
		a.Expect(`one of "` + strings.Join(choices, `", "`) + `"`)
	}
	return i
}

// Callback returns a function of the script.
func (a Arg) Callback() Func {
	call, ok := goja.AssertFunction(a.Value)
	if !ok {
		a.Expect("a function")
	}
	return Func{call, a.Script.Here()}
}

// Elements returns the items of an array of at most limit, or false if the
// argument is no array.
func (a Arg) Elements(limit int) ([]Arg, bool) {
	array, ok := a.Value.(*goja.Object)
	if !ok || array.ClassName() != "Array" {
		return nil, false
	}
	length := array.Get("length").ToInteger()
	if length > int64(limit) {
		a.Check(fmt.Errorf("has %d items, and the most is %d", length, limit))
	}
	items := make([]Arg, length)
	for i := range items {
		items[i] = Arg{a.Script, orUndefined(array.GetIdx(int64(i))), a.Func, "each item of " + a.Name}
	}
	return items, true
}

// Options checks that the argument is a plain object that has only known keys.
// A missing one counts as empty.
func (a Arg) Options(known ...string) Arg {
	if !a.Given() {
		return a
	}
	object, ok := a.Value.(*goja.Object)
	if !ok || a.Script.Realm.Kind(object) != clone.Object {
		a.Expect("an object")
	}
	for _, key := range object.Keys() {
		if !slices.Contains(known, key) {
			hint := suggest.Hint(key, known)
			if hint == "" {
				hint = "; it takes " + strings.Join(known, ", ")
			}
			a.Script.Throw("%s: unknown option %q in %s%s", a.Func, key, a.Name, hint)
		}
	}
	return a
}

// Field returns a property of an argument that has passed [Arg.Options].
func (a Arg) Field(key string) Arg {
	if object, ok := a.Value.(*goja.Object); ok {
		a.Value = orUndefined(object.Get(key))
	}
	a.Name = key
	return a
}

func orUndefined(v goja.Value) goja.Value {
	if v == nil {
		return goja.Undefined()
	}
	return v
}
