package clone

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/dop251/goja"
)

var errDamaged = errors.New("its bytes are damaged, or were not written by Knight")

// Decode reads what [Encode] wrote. Building the copy may yet throw, as for a
// view that does not fit its buffer.
func (r *Realm) Decode(data []byte) (Value, error) {
	if len(data) == 0 || data[0] == 0 {
		return Value{}, errDamaged
	}
	if data[0] > encodingVersion {
		return Value{}, fmt.Errorf("it has encoding version %d, and this Knight knows only version %d", data[0], encodingVersion)
	}
	d := decoder{rt: r.rt, in: data[1:]}
	v := d.value()
	if d.bad || len(d.in) > 0 {
		return Value{}, errDamaged
	}
	return v, nil
}

// decoder returns zeros after its first error.
type decoder struct {
	rt    *goja.Runtime
	in    []byte
	seen  []*node
	depth int
	bad   bool
}

func (d *decoder) require(ok bool) bool {
	if !ok {
		d.bad, d.in = true, nil
	}
	return ok
}

func (d *decoder) take(n int) []byte {
	if !d.require(n <= len(d.in)) {
		return make([]byte, n)
	}
	taken := d.in[:n]
	d.in = d.in[n:]
	return taken
}

func (d *decoder) number() uint64 {
	n, size := binary.Uvarint(d.in)
	if !d.require(size > 0) {
		return 0
	}
	d.in = d.in[size:]
	return n
}

// count reads a number of items, each of which takes at least one byte.
func (d *decoder) count() int {
	if n := d.number(); d.require(n <= uint64(len(d.in))) {
		return int(n)
	}
	return 0
}

func (d *decoder) bytes() []byte { return d.take(d.count()) }

func (d *decoder) plain(v any) Value { return Value{primitive: d.rt.ToValue(v)} }

func (d *decoder) value() Value {
	switch tag := d.take(1)[0]; tag {
	case tagUndefined:
		return Value{primitive: goja.Undefined()}
	case tagNull:
		return Value{primitive: goja.Null()}
	case tagFalse, tagTrue:
		return d.plain(tag == tagTrue)
	case tagInteger:
		zigzag := d.number()
		return d.plain(int64(zigzag>>1) ^ -int64(zigzag&1))
	case tagFloat:
		return d.plain(math.Float64frombits(binary.LittleEndian.Uint64(d.take(8))))
	case tagBigInt, tagNegative:
		n := new(big.Int).SetBytes(d.bytes())
		if tag == tagNegative {
			n.Neg(n)
		}
		return d.plain(n)
	case tagText:
		return d.plain(string(d.bytes()))
	case tagUTF16:
		data := d.bytes()
		d.require(len(data)%2 == 0)
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = binary.LittleEndian.Uint16(data[2*i:])
		}
		return Value{primitive: goja.StringFromUTF16(units)}
	case tagSeen:
		if number := d.number(); d.require(number < uint64(len(d.seen))) {
			d.seen[number].shared = true
			return Value{object: d.seen[number]}
		}
		return d.plain(nil)
	default:
		n := &node{}
		d.seen = append(d.seen, n)
		d.depth++
		if d.require(d.depth <= maxDepth) {
			d.object(n, tag)
		}
		d.depth--
		return Value{object: n}
	}
}

func (d *decoder) object(n *node, tag byte) {
	switch tag {
	case tagObject:
		n.kind, n.class = Object, "Object"
		d.fields(n)
	case tagBareObject:
		n.kind = Object
		d.fields(n)
	case tagArray:
		length := d.count()
		n.kind, n.class, n.dense = Array, "Array", true
		for i := 0; i < length && !d.bad; i++ {
			n.items = append(n.items, d.value())
		}
	case tagOddArray:
		n.kind, n.class, n.args = Array, "Array", []Value{d.plain(d.number())}
		d.fields(n)
	case tagMap:
		n.kind, n.class = Map, "Map"
		for left := d.count(); left > 0 && !d.bad; left-- {
			n.items = append(n.items, d.value(), d.value())
		}
	case tagSet:
		n.kind, n.class = Set, "Set"
		for left := d.count(); left > 0 && !d.bad; left-- {
			n.items = append(n.items, d.value(), Value{primitive: goja.Undefined()})
		}
	case tagDate:
		n.kind, n.class, n.args = Date, "Date", []Value{d.primitive()}
	case tagRegExp:
		n.kind, n.class, n.args = RegExp, "RegExp", []Value{d.primitive(), d.primitive()}
	case tagError:
		n.kind, n.class, n.args = Error, d.class(Error), []Value{d.primitive()}
		d.fields(n)
	case tagBuffer:
		n.kind, n.class, n.data = ArrayBuffer, "ArrayBuffer", d.bytes()
	case tagView:
		n.kind, n.class = View, d.class(View)
		buffer := d.value()
		d.require(buffer.object != nil && buffer.object.kind == ArrayBuffer)
		n.args = []Value{buffer, d.primitive(), d.primitive()}
	default:
		d.require(false)
	}
}

// primitive is for a constructor's argument, which must not lead back to what it constructs.
func (d *decoder) primitive() Value {
	v := d.value()
	d.require(v.object == nil)
	return v
}

func (d *decoder) class(kind Kind) string {
	name, known := string(d.bytes()), false
	for _, group := range builtins {
		known = known || group.kind == kind && slices.Contains(group.names, name)
	}
	d.require(known)
	return name
}

func (d *decoder) fields(n *node) {
	for left := d.count(); left > 0 && !d.bad; left-- {
		n.keys = append(n.keys, string(d.bytes()))
		n.items = append(n.items, d.value())
	}
}
