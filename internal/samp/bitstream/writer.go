package bitstream

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// Writer builds a stream. Its zero value is empty and ready.
type Writer struct {
	buf []byte
	n   int
}

// NewWriter builds a stream in the memory of buf, and may overwrite all its capacity.
func NewWriter(buf []byte) Writer { return Writer{buf: buf[:0]} }

// Reset empties the stream and keeps its memory.
func (w *Writer) Reset() { w.buf, w.n = w.buf[:0], 0 }

// Bytes returns the stream, not a copy. Unused final bits are zero.
func (w *Writer) Bytes() []byte { return w.buf }

// Len is the count of bits written.
func (w *Writer) Len() int { return w.n }

// Bits writes the low n bits of v, at most 32, top bit first.
func (w *Writer) Bits(v uint32, n int) {
	at, used := w.n>>3, w.n&7
	word := uint64(v) << (64 - n) >> used
	if used != 0 {
		word |= uint64(w.buf[at]) << 56
	}
	w.n += n
	w.buf = binary.BigEndian.AppendUint64(w.buf[:at], word)[:(w.n+7)>>3]
}

// Bit writes one bit.
func (w *Writer) Bit(set bool) {
	if set {
		w.Bits(1, 1)
	} else {
		w.Bits(0, 1)
	}
}

// Uint8 writes one byte.
func (w *Writer) Uint8(v uint8) { w.Bits(uint32(v), 8) }

// Uint16 writes two bytes.
func (w *Writer) Uint16(v uint16) { w.Bits(uint32(bits.ReverseBytes16(v)), 16) }

// Uint32 writes four bytes.
func (w *Writer) Uint32(v uint32) { w.Bits(bits.ReverseBytes32(v), 32) }

// Uint64 writes eight bytes.
func (w *Writer) Uint64(v uint64) {
	w.Uint32(uint32(v))
	w.Uint32(uint32(v >> 32))
}

// Float32 writes an IEEE 754 single.
func (w *Writer) Float32(v float32) { w.Uint32(math.Float32bits(v)) }

// Compressed16 is [Writer.Compressed32] for two bytes.
func (w *Writer) Compressed16(v uint16) { w.compressed(uint32(v), 2) }

// Compressed32 writes a 1 for each zero byte at the top of v, then a 0 and the
// other bytes. A value under 16 is a 1 for every byte, then its four bits.
func (w *Writer) Compressed32(v uint32) { w.compressed(v, 4) }

func (w *Writer) compressed(v uint32, size int) {
	if v < 16 {
		w.Bits(0xF0|v, size+4)
		return
	}
	used := (bits.Len32(v) + 7) / 8
	w.Bits(0xFE, size-used+1)
	w.Bits(bits.ReverseBytes32(v)>>(32-8*used), 8*used)
}

// Append writes the first n bits of src.
func (w *Writer) Append(src []byte, n int) {
	whole := src[:n>>3]
	if w.n&7 == 0 {
		w.buf = append(w.buf, whole...)
		w.n += 8 * len(whole)
	} else {
		for ; len(whole) >= 4; whole = whole[4:] {
			w.Bits(binary.BigEndian.Uint32(whole), 32)
		}
		for _, b := range whole {
			w.Bits(uint32(b), 8)
		}
	}
	if rest := n & 7; rest != 0 {
		w.Bits(uint32(src[n>>3]>>(8-rest)), rest)
	}
}

// Aligned writes zeros up to a byte boundary, then all of src.
func (w *Writer) Aligned(src []byte) {
	w.buf = append(w.buf, src...)
	w.n = 8 * len(w.buf)
}
