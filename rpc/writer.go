package rpc

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"

	"knight/internal/samp/bitstream"
)

const (
	// maxSafeInteger is the largest integer that no other is rounded to in a float64.
	maxSafeInteger = 1<<53 - 1
	// float32Overflow is the least number that rounds to infinity in a float32.
	float32Overflow = 0x1.ffffffp127
)

var errTooLarge = fmt.Errorf("the payload would be over %d bytes", MaxPayload)

// Writer builds a payload of at most MaxPayload bytes. A value that would be
// cut short is refused, and nothing of it is written. The zero Writer is ready.
type Writer struct {
	stream bitstream.Writer
}

// Bytes returns the payload, which is valid until the next write or Reset.
// Zero bits fill up its last byte.
func (w *Writer) Bytes() []byte { return w.stream.Bytes() }

// Reset empties the payload and keeps its memory.
func (w *Writer) Reset() { w.stream.Reset() }

// Int writes v as an integer type, in whose signed or unsigned range it must
// lie, or as a float type. A boolean type takes 0 or 1.
func (w *Writer) Int(t Type, v int64) error {
	switch width := t.width(); {
	case t.isFloat():
		return w.Float(t, float64(v))
	case t.isBool() && (v == 0 || v == 1):
		return w.Bool(t, v == 1)
	case !t.isInteger():
		return t.refuse(v)
	case width < 64 && (v < -1<<(width-1) || v >= 1<<width):
		return t.overflow(v)
	}
	return w.number(t, uint64(v))
}

// BigInt is Int for an integer of any size.
func (w *Writer) BigInt(t Type, v *big.Int) error {
	switch {
	case v.IsInt64():
		return w.Int(t, v.Int64())
	case t.isFloat():
		f, _ := v.Float64()
		return w.Float(t, f)
	case !t.isInteger():
		return t.refuse("a BigInt")
	case t.width() == 64 && v.IsUint64():
		return w.number(t, v.Uint64())
	case v.BitLen() > 128:
		return t.overflow(fmt.Sprintf("a number of %d bits", v.BitLen()))
	}
	return t.overflow(v.String())
}

// Float writes a finite v as a float type. Any other type is as for Int, if v
// is whole and small enough to be exact.
func (w *Writer) Float(t Type, v float64) error {
	switch {
	case !isFinite(v):
		return t.refuse(v)
	case t == TypeF64:
		return w.number(t, math.Float64bits(v))
	case t == TypeF32 && math.Abs(v) >= float32Overflow:
		return fmt.Errorf("%v is too large for %v", v, t)
	case t == TypeF32:
		return w.number(t, uint64(math.Float32bits(float32(v))))
	case v == math.Trunc(v) && math.Abs(v) <= maxSafeInteger:
		return w.Int(t, int64(v))
	case v != math.Trunc(v) || !t.isInteger():
		return t.refuse(v)
	case t.width() < 64:
		return t.overflow(v)
	}
	return fmt.Errorf("%v is too large for a number to be exact; give %v a BigInt", v, t)
}

// Bool writes v as TypeBool or TypeBit.
func (w *Writer) Bool(t Type, v bool) error {
	switch {
	case !t.isBool():
		return t.refuse(v)
	case v:
		return w.number(t, 1)
	}
	return w.number(t, 0)
}

// Text writes UTF-8 as one of the string types.
func (w *Writer) Text(t Type, text string) error {
	size := uint64(len(text))
	switch longest := uint64(1)<<t.width() - 1; {
	case !t.isText():
		return t.refuse("text")
	case t == TypeZ && strings.IndexByte(text, 0) >= 0:
		return errors.New("text for z cannot hold a zero byte, which would end it")
	case t != TypeZ && size > longest:
		return fmt.Errorf("text of %d bytes is too long for %v, which takes %d", size, t, longest)
	case !w.fits(t.width(), len(text)):
		return errTooLarge
	}
	if t != TypeZ {
		w.put(t, size)
	}
	w.stream.Append([]byte(text), 8*len(text))
	if t == TypeZ {
		w.put(t, 0)
	}
	return nil
}

// Raw writes bytes as they are, which is TypeBytes.
func (w *Writer) Raw(data []byte) error {
	if !w.fits(0, len(data)) {
		return errTooLarge
	}
	w.stream.Append(data, 8*len(data))
	return nil
}

func (w *Writer) fits(bits, bytes int) bool {
	return bytes <= MaxPayload && w.stream.Len()+bits+8*bytes <= 8*MaxPayload
}

func (w *Writer) number(t Type, v uint64) error {
	if !w.fits(t.width(), 0) {
		return errTooLarge
	}
	w.put(t, v)
	return nil
}

func (w *Writer) put(t Type, v uint64) {
	switch width := t.width(); width {
	case 16:
		w.stream.Uint16(uint16(v))
	case 32:
		w.stream.Uint32(uint32(v))
	case 64:
		w.stream.Uint64(v)
	default:
		w.stream.Bits(uint32(v), width)
	}
}
