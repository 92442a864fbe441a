package bitstream

import (
	"math"

	"knight/internal/samp/geom"
)

// shortestVector is the length up to which a packed vector has no direction.
const shortestVector = 0.00001

// PackedVector writes the length of v and then, unless that is next to
// nothing, its direction in 16 bits an axis.
func (w *Writer) PackedVector(v geom.Vec3) {
	length := v.Length()
	if length <= shortestVector {
		w.Float32(0) // readers disagree on tiny lengths, but not on zero
		return
	}
	w.Float32(length)
	for _, part := range [...]float32{v.X, v.Y, v.Z} {
		w.Uint16(uint16((max(-1, min(part/length, 1)) + 1) * 32767.5))
	}
}

// PackedVector reads what [Writer.PackedVector] writes. A length that is not
// finite gives a vector that is not.
func (r *Reader) PackedVector() geom.Vec3 {
	length := r.Float32()
	if length <= shortestVector {
		return geom.Vec3{}
	}
	part := func() float32 { return (float32(r.Uint16())/32767.5 - 1) * length }
	return geom.Vec3{X: part(), Y: part(), Z: part()}
}

// PackedQuat writes a unit quaternion in 52 bits: four signs, then the sizes
// of x, y and z.
func (w *Writer) PackedQuat(q geom.Quat) {
	parts := [...]float32{q.W, q.X, q.Y, q.Z}
	for _, part := range parts {
		w.Bit(part < 0)
	}
	for _, part := range parts[1:] {
		w.Uint16(uint16(min(max(part, -part), 1) * 65535))
	}
}

// PackedQuat reads what [Writer.PackedQuat] writes.
func (r *Reader) PackedQuat() geom.Quat {
	signs := r.Bits(4)
	x, y, z := float32(r.Uint16())/65535, float32(r.Uint16())/65535, float32(r.Uint16())/65535
	w := float32(math.Sqrt(float64(max(0, 1-x*x-y*y-z*z))))
	signed := func(v float32, mask uint32) float32 {
		if signs&mask != 0 {
			return -v
		}
		return v
	}
	return geom.Quat{W: signed(w, 8), X: signed(x, 4), Y: signed(y, 2), Z: signed(z, 1)}
}
