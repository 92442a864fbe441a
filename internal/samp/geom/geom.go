// Package geom holds the game's vectors and rotations. Distances are metres
// and angles are degrees.
package geom

import "math"

// Vec2 is a point on the map or on the screen.
type Vec2 struct{ X, Y float32 }

// Vec3 is a point, a direction or three angles. Z points up.
type Vec3 struct{ X, Y, Z float32 }

// Add returns v + o.
func (v Vec3) Add(o Vec3) Vec3 { return Vec3{v.X + o.X, v.Y + o.Y, v.Z + o.Z} }

// Sub returns v - o.
func (v Vec3) Sub(o Vec3) Vec3 { return Vec3{v.X - o.X, v.Y - o.Y, v.Z - o.Z} }

// Scale returns v times f.
func (v Vec3) Scale(f float32) Vec3 { return Vec3{v.X * f, v.Y * f, v.Z * f} }

// Dot returns the dot product of v and o.
func (v Vec3) Dot(o Vec3) float32 { return v.X*o.X + v.Y*o.Y + v.Z*o.Z }

// Length returns the distance of v from the origin, or the largest float32 if it is more.
func (v Vec3) Length() float32 {
	return float32(min(math.Sqrt(square(v.X)+square(v.Y)+square(v.Z)), math.MaxFloat32))
}

// Toward returns the point at a share, from 0 to 1, of the way to o. It cannot overflow.
func (v Vec3) Toward(o Vec3, share float64) Vec3 {
	part := func(from, to float32) float32 { return float32(float64(from) + (float64(to)-float64(from))*share) }
	return Vec3{part(v.X, o.X), part(v.Y, o.Y), part(v.Z, o.Z)}
}

// DistSq returns the squared distance between v and o.
func (v Vec3) DistSq(o Vec3) float32 {
	d := v.Sub(o)
	return d.Dot(d)
}

// DistSq2D is [Vec3.DistSq] with height left out.
func (v Vec3) DistSq2D(o Vec3) float32 {
	x, y := v.X-o.X, v.Y-o.Y
	return x*x + y*y
}

// Quat is a rotation.
type Quat struct{ W, X, Y, Z float32 }

// FromHeading returns the rotation of something upright that faces the given
// angle: 0 is north and 90 is west.
func FromHeading(degrees float32) Quat {
	sin, cos := math.Sincos(float64(degrees) * math.Pi / 360)
	return Quat{W: float32(cos), Z: float32(-sin)}
}

// Heading returns the angle that a unit q faces, at least 0 and below 360.
func (q Quat) Heading() float32 {
	sin := float64(q.X)*float64(q.Y) + float64(q.Z)*float64(q.W)
	cos := 0.5 - square(q.X) - square(q.Z)
	degrees := float32(math.Mod(360-math.Atan2(sin, cos)*180/math.Pi, 360))
	if degrees == 360 { // reached by rounding
		return 0
	}
	return degrees
}

// Normalised returns q at length 1, or no rotation if q has no usable length.
func (q Quat) Normalised() Quat {
	length := math.Sqrt(square(q.W) + square(q.X) + square(q.Y) + square(q.Z))
	if length == 0 || math.IsNaN(length) || math.IsInf(length, 0) {
		return Quat{W: 1}
	}
	part := func(v float32) float32 { return float32(float64(v) / length) }
	return Quat{part(q.W), part(q.X), part(q.Y), part(q.Z)}
}

// square widens first, so that no float32 overflows.
func square(v float32) float64 { return float64(v) * float64(v) }
