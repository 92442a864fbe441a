package rpc

import (
	"fmt"
	"slices"
	"strings"

	"knight/internal/text/suggest"
)

// Type is how a value is encoded in a payload.
type Type uint8

// The types, each named after its name in scripts.
const (
	TypeU8 Type = iota
	TypeI8
	TypeU16
	TypeI16
	TypeU32
	TypeI32
	TypeU64
	TypeI64
	TypeF32
	TypeF64
	TypeBool  // one byte
	TypeBit   // one bit
	TypeS     // a two-byte count, then UTF-8
	TypeS8    // a one-byte count, then UTF-8
	TypeS32   // a four-byte count, then UTF-8
	TypeZ     // UTF-8, then a zero byte
	TypeBytes // raw
)

var typeNames = []string{
	"u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "f32", "f64",
	"bool", "bit", "s", "s8", "s32", "z", "bytes",
}

// spelledOut turns the names of the reader's methods, a likely mistake, into types.
var spelledOut = strings.NewReplacer(
	"uint", "u", "int", "i", "float32", "f32", "float64", "f64", "float", "f32", "double", "f64",
	"cstring", "z", "string16", "s", "string", "s", "boolean", "bool",
)

// ParseType returns the type that scripts call name.
func ParseType(name string) (Type, error) {
	if i := slices.Index(typeNames, name); i >= 0 {
		return Type(i), nil
	}
	unknown := strings.Clone(name) // so that name may stay on the caller's stack
	return 0, fmt.Errorf("unknown type %.32q (the types are %s)%s",
		unknown, strings.Join(typeNames, " "), suggest.Hint(spelledOut.Replace(unknown), typeNames))
}

// String returns the name that scripts use.
func (t Type) String() string { return nameOf(t, typeNames...) }

func (t Type) isInteger() bool { return t <= TypeI64 }
func (t Type) isFloat() bool   { return t == TypeF32 || t == TypeF64 }
func (t Type) isBool() bool    { return t == TypeBool || t == TypeBit }
func (t Type) isText() bool    { return t >= TypeS && t <= TypeZ }

// width is the bits that a value takes, not counting the text of a string.
func (t Type) width() int {
	switch t {
	case TypeBit:
		return 1
	case TypeU16, TypeI16, TypeS:
		return 16
	case TypeU32, TypeI32, TypeF32, TypeS32:
		return 32
	case TypeU64, TypeI64, TypeF64:
		return 64
	default:
		return 8
	}
}

// refuse is the error for a value of the wrong kind.
func (t Type) refuse(got any) error {
	wants := "bytes"
	switch {
	case t.isInteger():
		wants = "an integer"
	case t.isFloat():
		wants = "a finite number"
	case t.isBool():
		wants = "true or false"
	case t.isText():
		wants = "text"
	}
	return fmt.Errorf("%v takes %s, got %v", t, wants, got)
}

// overflow is the error for an integer that is too large for t.
func (t Type) overflow(got any) error {
	unused := 64 - t.width()
	return fmt.Errorf("%v does not fit %v, which takes %d to %d", got, t, int64(-1<<63)>>unused, ^uint64(0)>>unused)
}
