package schema

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"knight/rpc"
)

// Foreign stands for a value of a type that cannot be encoded, and describes it for the error.
type Foreign string

// Encode returns the payload of a value. An error names the path to the field at fault.
func (m *Message) Encode(value any) ([]byte, error) {
	e := encoder{out: make([]byte, 0, 64)}
	if bad := e.value(m.Body, value); bad != nil {
		return nil, fmt.Errorf("%s%s %s", m.Name, bad.path, bad.complaint)
	}
	return e.out, nil
}

// fault is an encoding error. Its path is built while the calls return, so that valid values
// cost no path.
type fault struct{ path, complaint string }

func expected(what string, got any) *fault {
	switch v := got.(type) {
	case nil:
		return &fault{complaint: "is missing: it must be " + what}
	case string:
		got = fmt.Sprintf("%.40q", v)
	case float64:
		if math.Abs(v) <= maxExact && isWhole(v) {
			got = int64(v)
		}
	case *big.Int:
		if v.BitLen() > 128 {
			got = fmt.Sprintf("a number of %d bits", v.BitLen())
		}
	}
	return &fault{complaint: fmt.Sprintf("must be %s, got %v", what, got)}
}

type encoder struct{ out []byte }

func (e *encoder) uint(size int, n uint64) {
	for i := range size {
		e.out = append(e.out, byte(n>>(8*i)))
	}
}

func (e *encoder) value(t *Type, v any) (bad *fault) {
	switch t.Kind {
	case Int:
		bad = e.integer(t, v)
	case Float:
		bad = e.float(t, v)
	case Bool:
		bad = e.bool(v)
	case Enum:
		choice, _ := v.(string)
		i := slices.Index(t.Choices, choice)
		if i < 0 {
			return expected(`one of "`+strings.Join(t.Choices, `", "`)+`"`, v)
		}
		e.uint(1, uint64(i))
	case Text:
		bad = e.text(t, v)
	case Bytes:
		run, ok := v.([]byte)
		if !ok {
			return expected("bytes", v)
		}
		bad = e.count(t, len(run), "bytes")
		if bad == nil {
			e.out = append(e.out, run...)
		}
	case Array:
		bad = e.array(t, v)
	case Record:
		bad = e.record(t, v)
	}
	if bad == nil && len(e.out) > rpc.MaxPayload {
		return &fault{complaint: fmt.Sprintf("takes the message over %d bytes", rpc.MaxPayload)}
	}
	return bad
}

func (e *encoder) integer(t *Type, v any) *fault {
	switch n := v.(type) {
	case float64:
		if isWhole(n) && t.Has(n) {
			if math.Abs(n) > maxExact {
				return expected("a BigInt, to be exact", v)
			}
			e.uint(t.Size, uint64(int64(n)))
			return nil
		}
	case *big.Int:
		if t.Signed && n.IsInt64() && t.Has(float64(n.Int64())) {
			e.uint(t.Size, uint64(n.Int64()))
			return nil
		}
		if !t.Signed && n.IsUint64() && t.Has(float64(n.Uint64())) {
			e.uint(t.Size, n.Uint64())
			return nil
		}
	}
	if t.Wide() {
		return expected("an integer that fits "+t.String(), v)
	}
	return expected("an integer from "+t.Decimal(t.Low)+" to "+t.Decimal(t.High), v)
}

func (e *encoder) float(t *Type, v any) *fault {
	n, ok := v.(float64)
	switch {
	case ok && t.Size == 4 && t.Has(float64(float32(n))):
		e.uint(4, uint64(math.Float32bits(float32(n))))
	case ok && t.Size == 8 && t.Has(n):
		e.uint(8, math.Float64bits(n))
	default:
		return expected("a finite number that fits "+t.String(), v)
	}
	return nil
}

func (e *encoder) bool(v any) *fault {
	switch v {
	case true, 1.0:
		e.uint(1, 1)
	case false, 0.0:
		e.uint(1, 0)
	default:
		return expected("true or false", v)
	}
	return nil
}

func (e *encoder) count(t *Type, n int, unit string) *fault {
	if !t.Has(float64(n)) {
		return expected(t.Decimal(t.Low)+" to "+t.Decimal(t.High)+" "+unit+" long", n)
	}
	e.uint(t.Size, uint64(n))
	return nil
}

func (e *encoder) text(t *Type, v any) *fault {
	text, ok := v.(string)
	if !ok || !utf8.ValidString(text) {
		return expected("text", v)
	}
	if t.Size == 0 && strings.IndexByte(text, 0) >= 0 {
		return expected("text without a zero byte", v)
	}
	if bad := e.count(t, len(text), "bytes"); bad != nil {
		return bad
	}
	e.out = append(e.out, text...)
	if t.Size == 0 {
		e.uint(1, 0)
	}
	return nil
}

func (e *encoder) array(t *Type, v any) *fault {
	items, ok := v.([]any)
	if !ok {
		return expected("an array", v)
	}
	if bad := e.count(t, len(items), "items"); bad != nil {
		return bad
	}
	for i, item := range items {
		if bad := e.value(t.Item, item); bad != nil {
			bad.path = "[" + strconv.Itoa(i) + "]" + bad.path
			return bad
		}
	}
	return nil
}

func (e *encoder) record(t *Type, v any) *fault {
	values, ok := v.(Values)
	if !ok {
		return expected("an object", v)
	}
	flag := 8*len(e.out) - 1
	e.uint((t.Optionals()+7)/8, 0)
	for i, f := range t.Fields {
		if f.Optional {
			flag++
			if values[i] == nil {
				continue
			}
			e.out[flag/8] |= 1 << (flag % 8)
		}
		if bad := e.value(f.Type, values[i]); bad != nil {
			bad.path = "." + f.Name + bad.path
			return bad
		}
	}
	return nil
}
