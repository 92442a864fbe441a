// Package wire is the envelope of the mod channel, and the coder with which a
// frame is described once for server and bot. docs/reference/details/wire.md has the format.
package wire

import (
	"encoding/binary"
	"errors"
	"math"
	"strings"
)

const (
	// RPC is the id under which every frame travels.
	RPC = 254
	// NoMod is the slot of a frame that belongs to no mod yet.
	NoMod = 255
	// HeaderSize is the op and the slot.
	HeaderSize = 2
)

// Op tells frames apart.
type Op uint8

// Frame is one message of the channel.
type Frame interface {
	Op() Op
	// Code passes each field to the coder, in order.
	Code(*Coder)
}

// Append adds the envelope and fields of f to dst.
func Append(dst []byte, slot uint8, f Frame) []byte {
	return new(Coder).Append(dst, slot, f)
}

// Decode fills f from a whole payload, envelope included, and ignores bytes
// after its last field. Byte fields of f then point into the payload.
func Decode(payload []byte, f Frame) error { return new(Coder).Decode(payload, f) }

// The ways in which a frame can be malformed.
var (
	ErrShort     = errors.New("the frame ends within a field")
	ErrNotFinite = errors.New("the frame has a number that is not finite")
)

// Coder writes each field that it is given to the wire, or reads it. After its first
// error it reads zeros. A text or list too long for its count is cut in writing.
// Reusing a Coder saves an allocation for each frame.
type Coder struct {
	reading bool
	buf     []byte
	err     error
}

// Append is [Append] with this coder.
func (c *Coder) Append(dst []byte, slot uint8, f Frame) []byte {
	*c = Coder{buf: append(dst, byte(f.Op()), slot)}
	f.Code(c)
	return c.buf
}

// Decode is [Decode] with this coder.
func (c *Coder) Decode(payload []byte, f Frame) error {
	*c = Coder{reading: true, buf: payload}
	c.take(HeaderSize)
	f.Code(c)
	return c.err
}

// take returns the next n bytes, or nil.
func (c *Coder) take(n int) []byte {
	if c.err == nil && n > len(c.buf) {
		c.err = ErrShort
	}
	if c.err != nil {
		return nil
	}
	taken := c.buf[:n:n]
	c.buf = c.buf[n:]
	return taken
}

func integer[T ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~int](c *Coder, v *T, size int) {
	var b [8]byte
	if c.reading {
		copy(b[:], c.take(size))
		*v = T(binary.LittleEndian.Uint64(b[:]))
		return
	}
	binary.LittleEndian.PutUint64(b[:], uint64(*v))
	c.buf = append(c.buf, b[:size]...)
}

// U8 codes a byte.
func (c *Coder) U8(v *uint8) { integer(c, v, 1) }

// U16 codes two bytes, the low one first.
func (c *Coder) U16(v *uint16) { integer(c, v, 2) }

// U32 codes four bytes.
func (c *Coder) U32(v *uint32) { integer(c, v, 4) }

// U64 codes eight bytes.
func (c *Coder) U64(v *uint64) { integer(c, v, 8) }

// Bool codes a byte, of which any but zero is true.
func (c *Coder) Bool(v *bool) {
	var n uint8
	if *v {
		n = 1
	}
	c.U8(&n)
	if c.reading {
		*v = n != 0
	}
}

// F32 codes a finite float.
func (c *Coder) F32(v *float32) {
	n := math.Float32bits(*v)
	c.U32(&n)
	if !c.reading {
		return
	}
	*v = math.Float32frombits(n)
	if *v-*v != 0 {
		*v, c.err = 0, ErrNotFinite
	}
}

// S8 codes a one-byte count, then UTF-8. Other bytes are read as U+FFFD.
func (c *Coder) S8(v *string) { c.text(v, 1) }

// S16 is S8 with a two-byte count.
func (c *Coder) S16(v *string) { c.text(v, 2) }

func (c *Coder) text(v *string, countSize int) {
	if c.reading {
		var b []byte
		c.bytes(&b, countSize)
		*v = strings.ToValidUTF8(string(b), "\uFFFD")
		return
	}
	text := Cut(*v, maxCount(countSize))
	n := len(text)
	integer(c, &n, countSize)
	c.buf = append(c.buf, text...)
}

// Cut shortens text to at most limit bytes, between characters.
func Cut(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "")
}

// B8 codes a one-byte count, then bytes.
func (c *Coder) B8(v *[]byte) { c.bytes(v, 1) }

// B16 codes a two-byte count, then bytes.
func (c *Coder) B16(v *[]byte) { c.bytes(v, 2) }

func (c *Coder) bytes(v *[]byte, countSize int) {
	n := min(len(*v), maxCount(countSize))
	integer(c, &n, countSize)
	if c.reading {
		*v = c.take(n)
	} else {
		c.buf = append(c.buf, (*v)[:n]...)
	}
}

// Rest codes all bytes to the end. No later release can add to such a frame.
func (c *Coder) Rest(v *[]byte) {
	if c.reading {
		*v = c.take(len(c.buf))
	} else {
		c.buf = append(c.buf, *v...)
	}
}

// List codes a one-byte count, then each entry.
func List[T any](c *Coder, list *[]T, code func(*T)) {
	n := min(len(*list), maxCount(1))
	integer(c, &n, 1)
	if !c.reading {
		for i := range n {
			code(&(*list)[i])
		}
		return
	}
	for *list = nil; len(*list) < n && c.err == nil; {
		*list = append(*list, *new(T))
		code(&(*list)[len(*list)-1])
	}
}

func maxCount(size int) int { return 1<<(8*size) - 1 }
