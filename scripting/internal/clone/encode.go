package clone

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja"
)

// encodingVersion is the first byte of an encoded value. Stored values outlive
// the release that wrote them, so no tag or layout below may ever change.
const encodingVersion = 1

// A value is a tag and what is noted beside it. Counts are unsigned varints,
// bytes and names follow their count, and fields are a count of names with
// values. Objects are numbered as they begin, from 0.
const (
	tagUndefined  = 'u'
	tagNull       = 'n'
	tagFalse      = 'f'
	tagTrue       = 't'
	tagInteger    = 'i' // signed varint
	tagFloat      = 'd' // 8 bytes, little-endian
	tagBigInt     = 'b' // its magnitude as bytes, big-endian
	tagNegative   = 'm' // the same, below zero
	tagText       = 's' // UTF-8 as bytes
	tagUTF16      = 'w' // little-endian as bytes, for text that may have half a surrogate pair
	tagSeen       = 'r' // the number of an object
	tagObject     = 'O' // fields
	tagBareObject = 'N' // fields, and no prototype
	tagArray      = 'A' // count, values
	tagOddArray   = 'H' // length, fields: it has holes or named fields
	tagMap        = 'M' // count, keys alternating with values
	tagSet        = 'S' // count, values
	tagDate       = 'D' // milliseconds as a value
	tagRegExp     = 'R' // source and flags as values
	tagError      = 'E' // class name, message as a value, fields
	tagBuffer     = 'B' // bytes
	tagView       = 'V' // class name, then buffer, offset and length as values
)

// Encode returns a copy as at most limit bytes, which [Realm.Decode] reads.
func Encode(v Value, limit int) ([]byte, error) {
	e := encoder{out: append(make([]byte, 0, 64), encodingVersion), limit: limit}
	e.value(v)
	if e.over || len(e.out) > limit {
		return nil, fmt.Errorf("it takes over %d MiB, the limit for one value", limit>>20)
	}
	return e.out, nil
}

type encoder struct {
	out   []byte
	seen  map[*node]int
	limit int
	over  bool
}

func (e *encoder) fits(more int) bool {
	e.over = e.over || more > e.limit-len(e.out)
	return !e.over
}

func (e *encoder) tag(tag byte) { e.out = append(e.out, tag) }
func (e *encoder) count(n int)  { e.out = binary.AppendUvarint(e.out, uint64(n)) }

func (e *encoder) text(s string) {
	if e.fits(len(s)) {
		e.count(len(s))
		e.out = append(e.out, s...)
	}
}

func (e *encoder) value(v Value) {
	if !e.fits(1) {
		return
	}
	if v.object == nil {
		e.primitive(v.primitive)
		return
	}
	if number, seen := e.seen[v.object]; seen {
		e.tag(tagSeen)
		e.count(number)
		return
	}
	if e.seen == nil {
		e.seen = map[*node]int{}
	}
	e.seen[v.object] = len(e.seen)
	e.object(v.object)
}

func (e *encoder) primitive(v goja.Value) {
	s, isText := v.(goja.String)
	switch {
	case isText:
		e.string(s)
	case goja.IsUndefined(v):
		e.tag(tagUndefined)
	case goja.IsNull(v):
		e.tag(tagNull)
	case goja.IsNumber(v):
		n := v.ToFloat()
		if negativeZero := n == 0 && math.Signbit(n); n == math.Trunc(n) && math.Abs(n) <= 1<<53 && !negativeZero {
			e.out = binary.AppendVarint(append(e.out, tagInteger), int64(n))
		} else {
			e.out = binary.LittleEndian.AppendUint64(append(e.out, tagFloat), math.Float64bits(n))
		}
	case goja.IsBigInt(v):
		n := v.Export().(*big.Int)
		if n.Sign() < 0 {
			e.tag(tagNegative)
		} else {
			e.tag(tagBigInt)
		}
		e.text(string(n.Bytes()))
	case v.ToBoolean():
		e.tag(tagTrue)
	default:
		e.tag(tagFalse)
	}
}

func (e *encoder) string(s goja.String) {
	// The length comes first: reading a huge string is what makes it take memory.
	if !e.fits(s.Length()) {
		return
	}
	if text := s.String(); !strings.ContainsRune(text, utf8.RuneError) {
		e.tag(tagText)
		e.text(text)
		return
	}
	e.tag(tagUTF16)
	e.count(2 * s.Length())
	for i := range s.Length() {
		e.out = binary.LittleEndian.AppendUint16(e.out, s.CharAt(i))
	}
}

func (e *encoder) object(n *node) {
	switch n.kind {
	case Array:
		if n.dense {
			e.tag(tagArray)
			e.count(len(n.items))
			e.values(n.items, 1)
			return
		}
		e.tag(tagOddArray)
		e.count(int(n.args[0].primitive.ToInteger()))
		e.fields(n)
	case Map:
		e.tag(tagMap)
		e.count(len(n.items) / 2)
		e.values(n.items, 1)
	case Set:
		e.tag(tagSet)
		e.count(len(n.items) / 2)
		e.values(n.items, 2)
	case Date:
		e.tag(tagDate)
		e.values(n.args, 1)
	case RegExp:
		e.tag(tagRegExp)
		e.values(n.args, 1)
	case Error:
		e.tag(tagError)
		e.text(n.class)
		e.values(n.args, 1)
		e.fields(n)
	case ArrayBuffer:
		e.tag(tagBuffer)
		e.text(string(n.data))
	case View:
		e.tag(tagView)
		e.text(n.class)
		e.values(n.args, 1)
	default:
		if n.class == "" {
			e.tag(tagBareObject)
		} else {
			e.tag(tagObject)
		}
		e.fields(n)
	}
}

func (e *encoder) values(list []Value, stride int) {
	for i := 0; i < len(list); i += stride {
		e.value(list[i])
	}
}

func (e *encoder) fields(n *node) {
	e.count(len(n.keys))
	for i, key := range n.keys {
		e.text(key)
		e.value(n.items[i])
	}
}
