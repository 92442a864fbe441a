package api

import (
	"math"
	"math/big"

	"github.com/dop251/goja"

	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/scripting/internal/vm"
)

// optional is an argument or a field that may be absent.
type optional[T any] struct {
	value T
	given bool
}

func some[T any](value T) optional[T] { return optional[T]{value, true} }

func (o optional[T]) or(fallback T) T {
	if o.given {
		return o.value
	}
	return fallback
}

func optionally[T any](a vm.Arg, read func(vm.Arg) T) optional[T] {
	if !a.Given() {
		return optional[T]{}
	}
	return some(read(a))
}

func optionallyWithin[T any](a vm.Arg, low, high int64, read func(vm.Arg) T) optional[T] {
	return optionally(a, func(a vm.Arg) T { return read(a.Within(low, high)) })
}

func arrayOf[T any](write func(*vm.Script, T) goja.Value) func(*vm.Script, []T) goja.Value {
	return func(s *vm.Script, list []T) goja.Value {
		items := make([]any, len(list))
		for i, item := range list {
			items[i] = write(s, item)
		}
		return s.Runtime.NewArray(items...)
	}
}

//knight:arg integer number
func argPawnInt(a vm.Arg) int { return int(a.PawnInteger(math.MinInt32, math.MaxInt32)) }

// plainID is an id that the function looks up itself. A boolean or a fraction
// in its place is a mistake, which must not name player 0 or 1.
type plainID = int

//knight:arg number
func argInt(a vm.Arg) plainID { return int(a.Integer(math.MinInt32, math.MaxInt32)) }

// argID reads an entity's id. A getter's null is the id of none, so that it can be passed on.
func argID(a vm.Arg) int {
	if goja.IsNull(a.Value) {
		return -1
	}
	return argInt(a)
}

//knight:arg integer number
func argInt32(a vm.Arg) int32 { return int32(argPawnInt(a)) }

//knight:arg number
func argFloat32(a vm.Arg) float32 {
	n := a.Number()
	if math.Abs(n) > math.MaxFloat32 {
		a.Expect("small enough for a 32-bit float")
	}
	return float32(n)
}

// unlimited is a health, a distance or a bound. Infinity stands for the largest
// number that a client can hold.
type unlimited = float32

//knight:arg number
func argUnlimited(a vm.Arg) unlimited {
	if !goja.IsNumber(a.Value) {
		a.Expect("a number")
	}
	n := a.Value.ToFloat()
	if math.IsNaN(n) {
		a.Expect("a number")
	}
	return float32(max(-math.MaxFloat32, min(n, math.MaxFloat32)))
}

// argBool reads a truth value. As in Pawn, 0 is false and any other number true.
//
//knight:arg Flag = boolean | number
func argBool(a vm.Arg) bool { return a.Bool() }

// argString reads text, for which a number may stand. It is never a format.
//
//knight:arg text TextValue = string | number | bigint
func argString(a vm.Arg) string { return a.Text() }

// argColour reads a colour as 0xRRGGBBAA, signed or unsigned.
//
//knight:arg Colour = number
func argColour(a vm.Arg) protocol.Colour {
	return protocol.Colour(a.Integer(math.MinInt32, math.MaxUint32))
}

//knight:arg () => unknown
func argFunc(a vm.Arg) vm.Func { return a.Callback() }

// argRaw leaves the checks to the function.
//
//knight:arg unknown
func argRaw(a vm.Arg) vm.Arg { return a }

//knight:value unknown
func valueRaw(_ *vm.Script, v goja.Value) goja.Value { return v }

//knight:value number
func valueInt(s *vm.Script, v int) goja.Value { return s.Runtime.ToValue(v) }

//knight:value number
func valueInt64(s *vm.Script, v int64) goja.Value { return s.Runtime.ToValue(v) }

//knight:value number
func valueUint64(s *vm.Script, v uint64) goja.Value { return s.Runtime.ToValue(v) }

//knight:value number
func valueFloat64(s *vm.Script, v float64) goja.Value { return s.Runtime.ToValue(v) }

//knight:value bigint
func valueBigInt(s *vm.Script, v *big.Int) goja.Value { return s.Runtime.ToValue(v) }

//knight:value boolean
func valueBool(s *vm.Script, v bool) goja.Value { return s.Runtime.ToValue(v) }

//knight:value string
func valueString(s *vm.Script, v string) goja.Value { return s.Runtime.ToValue(v) }

// valueBytes gives the memory away.
//
//knight:value Uint8Array
func valueBytes(s *vm.Script, v []byte) goja.Value { return s.Realm.NewBytes(v) }

// count is an integer that is not negative.
type count int

//knight:arg integer number
func argCount(a vm.Arg) count { return count(a.PawnInteger(0, math.MaxInt32)) }

//knight:value number
func valueFloat32(s *vm.Script, v float32) goja.Value { return s.Runtime.ToValue(float64(v)) }

// valueVec3 is a position, a rotation in degrees, or a velocity.
//
//knight:value Vector = { x: number; y: number; z: number }
func valueVec3(s *vm.Script, v geom.Vec3) goja.Value {
	o := s.Runtime.NewObject()
	vm.Define(o, "x", valueFloat32(s, v.X))
	vm.Define(o, "y", valueFloat32(s, v.Y))
	vm.Define(o, "z", valueFloat32(s, v.Z))
	return o
}

//knight:value number
func valueInt32(s *vm.Script, v int32) goja.Value { return s.Runtime.ToValue(v) }

// argUint8 reads what the game keeps in one byte.
//
//knight:arg integer number
func argUint8(a vm.Arg) uint8 { return uint8(a.PawnInteger(0, 255)) }

//knight:value number
func valueUint8(s *vm.Script, v uint8) goja.Value { return s.Runtime.ToValue(v) }

// valueColour is unsigned, so that it equals a literal such as 0xFF0000FF.
//
//knight:value Colour
func valueColour(s *vm.Script, v protocol.Colour) goja.Value { return s.Runtime.ToValue(uint32(v)) }
