// Package schema describes typed messages, and checks, reads and writes their
// payloads.
//
// A value is a float64, a *big.Int for a 64-bit integer, a bool, a string for
// text or a choice, a []byte, a []any for an array, or a [Values] for a record.
package schema

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"knight/internal/text/bounds"
	"knight/internal/text/suggest"
	"knight/rpc"
)

// Kind is a family of types.
type Kind uint8

// The kinds.
const (
	Int Kind = iota
	Float
	Bool
	Text
	Bytes
	Enum
	Array
	Record
)

// Limits on a definition.
const (
	MaxChoices = 256
	MaxDepth   = 8
	// maxExact is the largest integer that a float64 can tell from its neighbours.
	maxExact = 1<<53 - 1
)

// Type is how a value is laid out in a payload, and which values are allowed.
type Type struct {
	Kind Kind
	// Name is such as "u16" or "vec3". Enums, arrays and other records have none.
	Name string
	// Size is the bytes of a number, or of the count before text, bytes or
	// items. It is 0 for z and bytes, which have no count.
	Size   int
	Signed bool
	// Range bounds a number or a length.
	bounds.Range
	Choices []string
	Item    *Type
	Fields  []Field
}

// Field is one member of a record.
type Field struct {
	Name     string
	Type     *Type
	Optional bool
}

// Values are those of a record's fields, in order; nil for one that is absent.
type Values []any

var (
	fieldName  = regexp.MustCompile(`^[A-Za-z_]\w{0,63}$`)
	choiceName = regexp.MustCompile(`^[\w.:-]{1,64}$`)

	vectors = map[string]int{"vec2": 2, "vec3": 3, "vec4": 4}
	scalars = map[string]Type{
		"u8": integer(1, false), "u16": integer(2, false), "u32": integer(4, false), "u64": integer(8, false),
		"i8": integer(1, true), "i16": integer(2, true), "i32": integer(4, true), "i64": integer(8, true),
		"f32":  {Kind: Float, Size: 4, Range: bounds.Range{Low: -math.MaxFloat32, High: math.MaxFloat32}},
		"f64":  {Kind: Float, Size: 8, Range: bounds.Range{Low: -math.MaxFloat64, High: math.MaxFloat64}},
		"bool": {Kind: Bool, Size: 1},
		"s":    counted(Text, 2), "s8": counted(Text, 1), "s32": counted(Text, 4), "z": counted(Text, 0),
		"b8": counted(Bytes, 1), "b16": counted(Bytes, 2), "bytes": counted(Bytes, 0),
	}
)

func integer(size int, signed bool) Type {
	span := math.Ldexp(1, 8*size)
	t := Type{Kind: Int, Size: size, Signed: signed, Range: bounds.Range{High: span - 1, Whole: true}}
	if signed {
		t.Low, t.High = -span/2, span/2-1
	}
	return t
}

func counted(kind Kind, size int) Type {
	t := Type{Kind: kind, Size: size, Range: bounds.Range{High: rpc.MaxPayload, Whole: true}}
	if size == 1 {
		t.High = math.MaxUint8
	}
	return t
}

// parse returns a type such as "u16(1..100)", "s(..32)" or "vec3".
func parse(spec string) (*Type, error) {
	name, text, ranged := bounds.Split(spec)
	if axes := vectors[name]; axes > 0 {
		axis, err := parse("f32" + spec[len(name):])
		vector := &Type{Kind: Record, Name: name}
		for _, letter := range "xyzw"[:axes] {
			vector.Fields = append(vector.Fields, Field{Name: string(letter), Type: axis})
		}
		return vector, err
	}
	t, known := scalars[name]
	if !known {
		return nil, unknownType(spec, name)
	}
	t.Name = name
	if !ranged {
		return &t, nil
	}
	return &t, t.narrow(text)
}

func unknownType(spec, name string) error {
	names := slices.AppendSeq(slices.Collect(maps.Keys(scalars)), maps.Keys(vectors))
	slices.Sort(names)
	hint := suggest.Hint(name, names)
	switch {
	case name == "bit":
		hint = "; a message has whole bytes, so use bool"
	case strings.Contains(spec, "["):
		hint = `; an array of at most 8 is written ["u16", 8]`
	case strings.HasSuffix(spec, "?"):
		hint = "; only a field can be optional"
	}
	return fmt.Errorf("unknown type %.40q (the types are %s)%s", spec, strings.Join(names, " "), hint)
}

func (t *Type) narrow(text string) error {
	if t.Kind == Bool {
		return errors.New("bool takes no range")
	}
	var ok bool
	t.Range, ok = t.Narrow(text)
	if !ok {
		return fmt.Errorf("bad range %q: write 1..5, 1.. or ..5, lowest first, in numbers that fit %s", text, t.Name)
	}
	if t.Kind == Float && t.Size == 4 {
		// Round the ends as values are rounded. Otherwise the f32 nearest to 0.1 would lie outside ..0.1.
		t.Low, t.High = float64(float32(t.Low)), float64(float32(t.High))
	}
	if low, high := t.Ends(); t.Wide() && (low != "" && math.Abs(t.Low) > maxExact || high != "" && math.Abs(t.High) > maxExact) {
		return fmt.Errorf("bad range %q: an end is at most %d from zero", text, maxExact)
	}
	return nil
}

// Wide reports whether t is a 64-bit integer.
func (t *Type) Wide() bool { return t.Kind == Int && t.Size == 8 }

func oneOf(choices []string) (*Type, error) {
	if len(choices) == 0 || len(choices) > MaxChoices {
		return nil, fmt.Errorf("an enum has 1 to %d choices, and this one has %d", MaxChoices, len(choices))
	}
	for i, choice := range choices {
		if !choiceName.MatchString(choice) {
			return nil, fmt.Errorf("the choice %.70q is not 1 to 64 of A-Z a-z 0-9 _ - . and colons", choice)
		}
		if slices.Index(choices, choice) < i {
			return nil, fmt.Errorf("the choice %q comes twice", choice)
		}
	}
	return &Type{Kind: Enum, Size: 1, Choices: choices}, nil
}

// arrayOf returns an array of fewest to most items.
func arrayOf(item *Type, fewest, most float64) (*Type, error) {
	if !isWhole(fewest) || !isWhole(most) || fewest < 0 || most < max(fewest, 1) || most > rpc.MaxPayload {
		return nil, fmt.Errorf("an array's bounds are whole and go lowest first, and the upper is from 1 to %d; got %v and %v", rpc.MaxPayload, fewest, most)
	}
	t := &Type{Kind: Array, Size: 1, Item: item, Range: bounds.Range{Low: fewest, High: most, Whole: true}}
	if most > math.MaxUint8 {
		t.Size = 2
	}
	return t, nil
}

func recordOf(fields []Field) (*Type, error) {
	for i, f := range fields {
		// JavaScript would put a number first, and take __proto__ for the prototype.
		if !fieldName.MatchString(f.Name) || f.Name == "__proto__" {
			return nil, fmt.Errorf("%.70q is no name for a field: use up to 64 of A-Z a-z 0-9 _, and no digit first", f.Name)
		}
		if slices.ContainsFunc(fields[:i], func(other Field) bool { return other.Name == f.Name }) {
			return nil, fmt.Errorf("two fields are named %s", f.Name)
		}
	}
	return &Type{Kind: Record, Fields: fields}, nil
}

// Optionals is how many fields of a record have a flag.
func (t *Type) Optionals() (n int) {
	for i := range t.Fields {
		if t.Fields[i].Optional {
			n++
		}
	}
	return n
}
