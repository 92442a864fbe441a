package protocol

import (
	"math"
	"math/bits"

	"knight/internal/samp/bitstream"
	"knight/internal/samp/geom"
)

// coder writes each field that it is given to a stream, or reads it from one. It stores into
// a field only while reading.
type coder struct {
	Dialect
	reading bool
	uncut   bool // see [Codec.EncodeUncut]
	r       bitstream.Reader
	w       bitstream.Writer
	text    []byte // scratch for text in the client's code page
}

func field[T any](c *coder, v *T, read func(*bitstream.Reader) T, write func(*bitstream.Writer, T)) {
	if c.reading {
		*v = read(&c.r)
	} else {
		write(&c.w, *v)
	}
}

// integer codes v as a little-endian number of size bits.
func integer[T ~uint8 | ~int8 | ~uint16 | ~int16 | ~uint32 | ~int32](c *coder, v *T, size int) {
	if c.reading {
		*v = T(bits.ReverseBytes32(c.r.Bits(size) << (32 - size)))
	} else {
		c.w.Bits(bits.ReverseBytes32(uint32(*v))>>(32-size), size)
	}
}

// bit codes a flag that shifts all that follows by one bit.
func (c *coder) bit(v *bool) { field(c, v, (*bitstream.Reader).Bit, (*bitstream.Writer).Bit) }

func (c *coder) u8(v *uint8)    { integer(c, v, 8) }
func (c *coder) u16(v *uint16)  { integer(c, v, 16) }
func (c *coder) u32(v *uint32)  { integer(c, v, 32) }
func (c *coder) i8(v *int8)     { integer(c, v, 8) }
func (c *coder) i16(v *int16)   { integer(c, v, 16) }
func (c *coder) i32(v *int32)   { integer(c, v, 32) }
func (c *coder) rgba(v *Colour) { integer(c, v, 32) }
func (c *coder) b8(v *bool)     { c.truth(v, 8) }
func (c *coder) b32(v *bool)    { c.truth(v, 32) }

func (c *coder) truth(v *bool, size int) {
	var n uint32
	if *v {
		n = 1
	}
	integer(c, &n, size)
	if c.reading {
		*v = n != 0
	}
}

// unused writes zeros, and skips what it reads.
func (c *coder) unused(size int) { integer(c, new(uint32), size) }

// id32 codes an id in 32 bits. An id that is too large reads as None,
// never as the id in its low 16 bits.
func (c *coder) id32(v *uint16) {
	n := uint32(*v)
	c.u32(&n)
	if c.reading {
		*v = uint16(min(n, None))
	}
}

// abgr codes a colour as 0xAABBGGRR.
func (c *coder) abgr(v *Colour) {
	n := bits.ReverseBytes32(uint32(*v))
	c.u32(&n)
	if c.reading {
		*v = Colour(bits.ReverseBytes32(n))
	}
}

// argbAsABGR codes a script's 0xAARRGGBB with red and blue exchanged.
func (c *coder) argbAsABGR(v *uint32) {
	exchange := func(n uint32) uint32 { return n&0xFF00FF00 | bits.RotateLeft32(n&0x00FF00FF, 16) }
	n := exchange(*v)
	c.u32(&n)
	if c.reading {
		*v = exchange(n)
	}
}

func (c *coder) f32(v *float32) {
	if !c.reading {
		c.w.Float32(*v)
		return
	}
	*v = c.r.Float32()
	c.finite(*v)
}

// details codes floats that real clients may leave unset or NaN. The rest of the
// message is still useful, so one that is not finite reads as 0.
func (c *coder) details(all ...*float32) {
	for _, v := range all {
		if !c.reading {
			c.w.Float32(*v)
			continue
		}
		*v = c.r.Float32()
		if !isFinite(*v) {
			*v = 0
		}
	}
}

func isFinite(v float32) bool {
	const exponent = 0x7F800000
	return math.Float32bits(v)&exponent != exponent
}

func (c *coder) finite(v float32) {
	if !isFinite(v) {
		c.r.Fail(ErrNotFinite)
	}
}

func (c *coder) vec2(v *geom.Vec2) {
	c.f32(&v.X)
	c.f32(&v.Y)
}

func (c *coder) vec3(v *geom.Vec3) {
	c.f32(&v.X)
	c.f32(&v.Y)
	c.f32(&v.Z)
}

func (c *coder) quat(v *geom.Quat) {
	c.f32(&v.W)
	c.f32(&v.X)
	c.f32(&v.Y)
	c.f32(&v.Z)
}

// present codes a bit that says whether optional fields follow.
func (c *coder) present(has bool) bool {
	c.bit(&has)
	return has
}

// more reports whether to code final fields that some senders leave out.
func (c *coder) more(size int) bool { return !c.reading || c.r.Remaining() >= size }

// counted codes the length of a list in size bits, and returns the entries to
// code. An entry takes at least entryBits.
func counted[T any](c *coder, list *[]T, size, entryBits, limit int) []T {
	n := uint32(min(len(*list), limit))
	integer(c, &n, size)
	return entries(c, list, n, entryBits, limit)
}

// toEnd is counted for a list that fills the rest of the message.
func toEnd[T any](c *coder, list *[]T, entryBits, limit int) []T {
	n := min(len(*list), limit)
	if c.uncut {
		n = len(*list)
	}
	if c.reading {
		n = (c.r.Remaining()&^7 + entryBits - 1) / entryBits // round up, so that a partial entry is an error
	}
	return entries(c, list, uint32(n), entryBits, limit)
}

func entries[T any](c *coder, list *[]T, n uint32, entryBits, limit int) []T {
	if !c.reading {
		return (*list)[:n]
	}
	if c.fits(n, entryBits, limit) && n > 0 {
		*list = make([]T, n)
	}
	return *list
}

// fits checks a count that was just read, before anything is allocated for it.
func (c *coder) fits(n uint32, entryBits, limit int) bool {
	if int64(n)*int64(entryBits) > int64(c.r.Remaining()) {
		c.r.Fail(ErrShort)
	} else if int(n) > limit {
		c.r.Fail(ErrTooLong)
	}
	return c.r.Err() == nil
}
