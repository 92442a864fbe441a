package rpc

import (
	"math"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"knight/internal/samp/bitstream"
)

// Reader reads a payload, little-endian. A read or move that fails leaves the
// position alone and returns a zero value, as does every one after it until
// Reset. After Bit, reads go on unaligned.
type Reader struct {
	payload []byte
	stream  bitstream.Reader
}

// NewReader reads the first bits bits of payload, which it does not copy.
func NewReader(payload []byte, bits int) Reader {
	return Reader{payload: payload, stream: bitstream.NewReader(payload, bits)}
}

// Valid reports whether every read and move has succeeded.
func (r *Reader) Valid() bool { return r.stream.Err() == nil }

// Reset goes back to the start and clears a failure.
func (r *Reader) Reset() { *r = NewReader(r.payload, r.stream.Position()+r.stream.Remaining()) }

// Position returns how many whole bytes have been read or skipped.
func (r *Reader) Position() int { return r.stream.Position() / 8 }

// Remaining returns how many whole bytes can be read. After a failure that is
// none, so that a short payload cannot keep a loop on it going for ever.
func (r *Reader) Remaining() int {
	if !r.Valid() {
		return 0
	}
	return r.stream.Remaining() / 8
}

// Skip moves n bytes on. It fails for a negative n.
func (r *Reader) Skip(n int) { r.move(r.stream.Position(), n) }

// Seek moves to n bytes from the start.
func (r *Reader) Seek(n int) { r.move(0, n) }

func (r *Reader) move(fromBit, n int) {
	if n < 0 || n > len(r.payload) {
		r.failAt(r.stream.Position())
		return
	}
	r.stream.SetPosition(fromBit + 8*n)
}

// failAt fails a read that began at the given bit.
func (r *Reader) failAt(start int) {
	r.stream.SetPosition(start)
	r.stream.Fail(bitstream.ErrShort)
}

// Int8 reads a signed byte.
func (r *Reader) Int8() int8 { return int8(r.stream.Uint8()) }

// Uint8 reads a byte.
func (r *Reader) Uint8() uint8 { return r.stream.Uint8() }

// Int16 reads two bytes, signed.
func (r *Reader) Int16() int16 { return int16(r.stream.Uint16()) }

// Uint16 reads two bytes.
func (r *Reader) Uint16() uint16 { return r.stream.Uint16() }

// Int32 reads four bytes, signed.
func (r *Reader) Int32() int32 { return int32(r.stream.Uint32()) }

// Uint32 reads four bytes.
func (r *Reader) Uint32() uint32 { return r.stream.Uint32() }

// Int64 reads eight bytes, signed.
func (r *Reader) Int64() int64 { return int64(r.stream.Uint64()) }

// Uint64 reads eight bytes.
func (r *Reader) Uint64() uint64 { return r.stream.Uint64() }

// Float reads an IEEE 754 single. NaN and the infinities fail: relayed, they
// crash game clients.
func (r *Reader) Float() float32 {
	start := r.stream.Position()
	return float32(r.finite(start, float64(r.stream.Float32())))
}

// Double is Float for an IEEE 754 double.
func (r *Reader) Double() float64 {
	start := r.stream.Position()
	return r.finite(start, math.Float64frombits(r.stream.Uint64()))
}

func (r *Reader) finite(start int, v float64) float64 {
	if !isFinite(v) {
		r.failAt(start)
		return 0
	}
	return v
}

func isFinite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// Bool reads a byte, which is true unless it is zero.
func (r *Reader) Bool() bool { return r.stream.Uint8() != 0 }

// Bit reads one bit.
func (r *Reader) Bit() bool { return r.stream.Bit() }

// String8 is String16 with a count of one byte.
func (r *Reader) String8(limit int) string {
	start := r.stream.Position()
	return r.text(start, int64(r.Uint8()), limit)
}

// String16 reads a two-byte count, which fails if it is over limit, and that
// many bytes of UTF-8. What is not UTF-8 becomes U+FFFD.
func (r *Reader) String16(limit int) string {
	start := r.stream.Position()
	return r.text(start, int64(r.Uint16()), limit)
}

// String32 is String16 with a count of four bytes.
func (r *Reader) String32(limit int) string {
	start := r.stream.Position()
	return r.text(start, int64(r.Uint32()), limit)
}

// CString reads at most limit bytes of UTF-8, and the zero byte that ends them.
func (r *Reader) CString(limit int) string {
	ahead, size := r.stream, 0
	for size <= limit && ahead.Uint8() != 0 {
		size++
	}
	if ahead.Err() != nil {
		r.failAt(r.stream.Position())
	}
	text := r.text(r.stream.Position(), int64(size), limit)
	r.Skip(1)
	return text
}

func (r *Reader) text(start int, size int64, limit int) string {
	if size > int64(min(limit, r.Remaining())) {
		r.failAt(start)
		return ""
	}
	var short [64]byte
	raw := r.stream.AppendBits(short[:0], 8*int(size))
	if utf8.Valid(raw) {
		return string(raw)
	}
	// This decoder places U+FFFD as TextDecoder does, and never fails.
	text, _ := unicode.UTF8.NewDecoder().String(string(raw))
	return text
}

// Bytes reads a copy of n bytes. Bytes(Remaining()) is all that is left.
func (r *Reader) Bytes(n int) []byte {
	if n < 0 || n > r.Remaining() {
		r.failAt(r.stream.Position())
		return nil
	}
	return r.stream.AppendBits(nil, 8*n)
}
