package protocol

import (
	"knight/internal/samp/bitstream"
	"knight/internal/samp/geom"
)

// sixAndTwo codes two numbers in one byte, the first in its low six bits.
func (c *coder) sixAndTwo(low, high *uint8) {
	n := *high<<6 | *low&0x3F
	c.u8(&n)
	if c.reading {
		*low, *high = n&0x3F, n>>6
	}
}

func (c *coder) seatFlags(seat *uint8, driveBy, cuffed *bool) {
	c.bit(cuffed)
	c.bit(driveBy)
	if c.reading {
		*seat = uint8(c.r.Bits(6))
	} else {
		c.w.Bits(uint32(*seat), 6)
	}
}

// inSevens codes health or armour in four bits. It rounds up, so that nobody
// alive looks dead.
func (c *coder) inSevens(v *uint8) {
	if c.reading {
		*v = uint8(min(7*c.r.Bits(4), 100))
	} else {
		c.w.Bits(min((uint32(*v)+6)/7, 15), 4)
	}
}

// whole16 codes a float without its fraction, clamped to 16 bits.
func (c *coder) whole16(v *float32) {
	var n uint16
	if *v > 0 {
		n = uint16(min(*v, 0xFFFF))
	}
	c.u16(&n)
	if c.reading {
		*v = float32(n)
	}
}

func (c *coder) packedQuat(v *geom.Quat) {
	field(c, v, (*bitstream.Reader).PackedQuat, (*bitstream.Writer).PackedQuat)
}

func (c *coder) packedVector(v *geom.Vec3) {
	if !c.reading {
		c.w.PackedVector(*v)
		return
	}
	*v = c.r.PackedVector()
	c.finite(v.X) // all three share the length, the only float on the wire
}
