package bind

import (
	"math"
	"math/big"
	"time"

	"github.com/dop251/goja"

	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/scripting/internal/vm"
)

//knight:arg integer number
func ArgPawnInt(a vm.Arg) int { return int(a.PawnInteger(math.MinInt32, math.MaxInt32)) }

// PlainID is an id that the function looks up itself. A boolean or a fraction
// in its place is a mistake, which must not name player 0 or 1.
type PlainID = int

//knight:arg number
func ArgInt(a vm.Arg) PlainID { return int(a.Integer(math.MinInt32, math.MaxInt32)) }

// ArgID reads an entity's id. A getter's null is the id of none, so that it can be passed on.
func ArgID(a vm.Arg) int {
	if goja.IsNull(a.Value) {
		return -1
	}
	return ArgInt(a)
}

//knight:arg integer number
func ArgInt32(a vm.Arg) int32 { return int32(ArgPawnInt(a)) }

//knight:arg number
func ArgFloat32(a vm.Arg) float32 {
	n := a.Number()
	if math.Abs(n) > math.MaxFloat32 {
		a.Expect("small enough for a 32-bit float")
	}
	return float32(n)
}

// Unlimited is a health, a distance or a bound. Infinity stands for the largest
// number that a client can hold.
type Unlimited = float32

//knight:arg number
func ArgUnlimited(a vm.Arg) Unlimited {
	if !goja.IsNumber(a.Value) {
		a.Expect("a number")
	}
	n := a.Value.ToFloat()
	if math.IsNaN(n) {
		a.Expect("a number")
	}
	return float32(max(-math.MaxFloat32, min(n, math.MaxFloat32)))
}

// ArgBool reads a truth value. As in Pawn, 0 is false and any other number true.
//
//knight:arg Flag = boolean | number
func ArgBool(a vm.Arg) bool { return a.Bool() }

// ArgString reads text, for which a number may stand. It is never a format.
//
//knight:arg text TextValue = string | number | bigint
func ArgString(a vm.Arg) string { return a.Text() }

// ArgColour reads a colour as 0xRRGGBBAA, signed or unsigned.
//
//knight:arg Colour = number
func ArgColour(a vm.Arg) protocol.Colour {
	return protocol.Colour(a.Integer(math.MinInt32, math.MaxUint32))
}

//knight:arg () => unknown
func ArgFunc(a vm.Arg) vm.Func { return a.Callback() }

// ArgRaw leaves the checks to the function.
//
//knight:arg unknown
func ArgRaw(a vm.Arg) vm.Arg { return a }

//knight:value unknown
func ValueRaw(_ *vm.Script, v goja.Value) goja.Value { return v }

//knight:value number
func ValueInt(s *vm.Script, v int) goja.Value { return s.Runtime.ToValue(v) }

//knight:value number
func ValueInt64(s *vm.Script, v int64) goja.Value { return s.Runtime.ToValue(v) }

//knight:value number
func ValueUint64(s *vm.Script, v uint64) goja.Value { return s.Runtime.ToValue(v) }

//knight:value number
func ValueFloat64(s *vm.Script, v float64) goja.Value { return s.Runtime.ToValue(v) }

//knight:value bigint
func ValueBigInt(s *vm.Script, v *big.Int) goja.Value { return s.Runtime.ToValue(v) }

//knight:value boolean
func ValueBool(s *vm.Script, v bool) goja.Value { return s.Runtime.ToValue(v) }

//knight:value string
func ValueString(s *vm.Script, v string) goja.Value { return s.Runtime.ToValue(v) }

// ValueBytes gives the memory away.
//
//knight:value Uint8Array
func ValueBytes(s *vm.Script, v []byte) goja.Value { return s.Realm.NewBytes(v) }

// Count is an integer that is not negative.
type Count int

//knight:arg integer number
func ArgCount(a vm.Arg) Count { return Count(a.PawnInteger(0, math.MaxInt32)) }

//knight:value number
func ValueFloat32(s *vm.Script, v float32) goja.Value { return s.Runtime.ToValue(float64(v)) }

// ValueVec3 is a position, a rotation in degrees, or a velocity.
//
//knight:value Vector = { x: number; y: number; z: number }
func ValueVec3(s *vm.Script, v geom.Vec3) goja.Value {
	o := s.Runtime.NewObject()
	vm.Define(o, "x", ValueFloat32(s, v.X))
	vm.Define(o, "y", ValueFloat32(s, v.Y))
	vm.Define(o, "z", ValueFloat32(s, v.Z))
	return o
}

//knight:value number
func ValueInt32(s *vm.Script, v int32) goja.Value { return s.Runtime.ToValue(v) }

// ArgUint8 reads what the game keeps in one byte.
//
//knight:arg integer number
func ArgUint8(a vm.Arg) uint8 { return uint8(a.PawnInteger(0, 255)) }

//knight:value number
func ValueUint8(s *vm.Script, v uint8) goja.Value { return s.Runtime.ToValue(v) }

// ValueColour is unsigned, so that it equals a literal such as 0xFF0000FF.
//
//knight:value Colour
func ValueColour(s *vm.Script, v protocol.Colour) goja.Value { return s.Runtime.ToValue(uint32(v)) }

// LowByte is a number of which the game keeps only eight bits. Gamemodes pass
// larger ones, and negative ones.
type LowByte uint8

//knight:arg integer number
func ArgLowByte(a vm.Arg) LowByte { return LowByte(ArgPawnInt(a)) }

// Delay is in milliseconds. As in a browser, a negative one counts as 0.
type Delay time.Duration

//knight:arg number
func ArgDelay(a vm.Arg) Delay {
	const century = 100 * 365 * 24 * float64(time.Hour)
	return Delay(math.Min(math.Max(a.Number(), 0)*float64(time.Millisecond), century))
}
