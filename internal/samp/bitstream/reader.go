// Package bitstream reads and writes RakNet's bit streams. Bits fill each byte
// from its top, numbers are little-endian, and nothing is aligned unless asked.
package bitstream

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
)

// ErrShort reports a read past the end of the stream.
var ErrShort = errors.New("message is too short")

// Reader remembers its first error and returns zeros from then on, so a
// decoder reads every field and checks once.
type Reader struct {
	data     []byte
	pos, end int
	err      error
}

// NewReader reads the first n bits of data, or all of it if it has fewer.
func NewReader(data []byte, n int) Reader {
	return Reader{data: data, end: max(0, min(n, len(data)*8))}
}

// Err returns the first failure.
func (r *Reader) Err() error { return r.err }

// Fail records err unless an earlier failure stands.
func (r *Reader) Fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// Position is the count of bits read.
func (r *Reader) Position() int { return r.pos }

// Remaining is the count of bits left.
func (r *Reader) Remaining() int { return r.end - r.pos }

// SetPosition moves to a bit position.
func (r *Reader) SetPosition(pos int) {
	if pos < 0 || pos > r.end {
		r.Fail(ErrShort)
	}
	if r.err == nil {
		r.pos = pos
	}
}

// take claims n bits and returns where they start.
func (r *Reader) take(n int) (start int, ok bool) {
	if r.err != nil {
		return 0, false
	}
	if n < 0 || n > r.end-r.pos {
		r.err = ErrShort
		return 0, false
	}
	r.pos += n
	return r.pos - n, true
}

// Bits reads a number of n bits, at most 32, top bit first.
func (r *Reader) Bits(n int) uint32 {
	start, ok := r.take(n)
	if !ok {
		return 0
	}
	var word uint64
	if rest := r.data[start>>3:]; len(rest) >= 8 {
		word = binary.BigEndian.Uint64(rest)
	} else {
		for i, b := range rest {
			word |= uint64(b) << (56 - 8*i)
		}
	}
	return uint32(word << (start & 7) >> (64 - n))
}

// Bit reads one bit.
func (r *Reader) Bit() bool { return r.Bits(1) != 0 }

// Uint8 reads one byte.
func (r *Reader) Uint8() uint8 { return uint8(r.Bits(8)) }

// Uint16 reads two bytes.
func (r *Reader) Uint16() uint16 { return bits.ReverseBytes16(uint16(r.Bits(16))) }

// Uint32 reads four bytes.
func (r *Reader) Uint32() uint32 { return bits.ReverseBytes32(r.Bits(32)) }

// Uint64 reads eight bytes.
func (r *Reader) Uint64() uint64 {
	if r.Remaining() < 64 {
		r.Fail(ErrShort)
	}
	return uint64(r.Uint32()) | uint64(r.Uint32())<<32
}

// Float32 reads an IEEE 754 single, finite or not.
func (r *Reader) Float32() float32 { return math.Float32frombits(r.Uint32()) }

// Compressed16 reads what [Writer.Compressed16] writes.
func (r *Reader) Compressed16() uint16 { return uint16(r.compressed(2)) }

// Compressed32 reads what [Writer.Compressed32] writes.
func (r *Reader) Compressed32() uint32 { return r.compressed(4) }

func (r *Reader) compressed(size int) uint32 {
	for ; size > 0; size-- {
		if !r.Bit() {
			return bits.ReverseBytes32(r.Bits(8*size) << (32 - 8*size))
		}
	}
	return r.Bits(4)
}

// AppendBits reads n bits onto dst as whole bytes, the last one filled up with
// zeros. It checks n before it grows dst.
func (r *Reader) AppendBits(dst []byte, n int) []byte {
	start, ok := r.take(n)
	if !ok || n == 0 {
		return dst
	}
	src, size := r.data[start>>3:], (n+7)>>3
	dst = append(dst, src[:size]...)
	out := dst[len(dst)-size:]
	if shift := start & 7; shift != 0 {
		for i := range out {
			out[i] <<= shift
			if i+1 < len(src) {
				out[i] |= src[i+1] >> (8 - shift)
			}
		}
	}
	out[size-1] &= 0xFF << (-n & 7)
	return dst
}

// Aligned skips to a byte boundary and returns the next n bytes, not a copy.
func (r *Reader) Aligned(n int) []byte {
	r.take(-r.pos & 7)
	start, ok := r.take(8 * max(-1, min(n, len(r.data)+1))) // clamped, so that it cannot overflow
	if !ok {
		return nil
	}
	return r.data[start>>3:][:n:n]
}
