package streamer

import (
	"math"

	"knight/internal/samp/geom"
)

// Shape is a part of space. Its surface belongs to it.
type Shape interface {
	contains(geom.Vec3) bool
	// circle is one on the map that covers it.
	circle() (centre geom.Vec2, radius float32)
}

// Heights bound a shape from below and above. They may be infinite.
type Heights struct{ Low, High float32 }

// AnyHeight makes a shape of the map alone.
var AnyHeight = Heights{float32(math.Inf(-1)), float32(math.Inf(1))}

// between takes its bounds in either order.
func between(v, a, b float32) bool { return v >= min(a, b) && v <= max(a, b) }

func (h Heights) spans(pos geom.Vec3) bool { return between(pos.Z, h.Low, h.High) }

func onGround(v geom.Vec2) geom.Vec3 { return geom.Vec3{X: v.X, Y: v.Y} }

// Sphere is a ball.
type Sphere struct {
	Centre geom.Vec3
	Radius float32
}

func (s Sphere) contains(pos geom.Vec3) bool { return s.Centre.DistSq(pos) <= s.Radius*s.Radius }

func (s Sphere) circle() (geom.Vec2, float32) {
	return geom.Vec2{X: s.Centre.X, Y: s.Centre.Y}, max(s.Radius, -s.Radius)
}

// Cylinder stands upright.
type Cylinder struct {
	Centre geom.Vec2
	Radius float32
	Heights
}

func (c Cylinder) contains(pos geom.Vec3) bool {
	return c.spans(pos) && onGround(c.Centre).DistSq2D(pos) <= c.Radius*c.Radius
}

func (c Cylinder) circle() (geom.Vec2, float32) { return c.Centre, max(c.Radius, -c.Radius) }

// Box lies along the axes, between two opposite corners.
type Box struct {
	From, To geom.Vec2
	Heights
}

func (b Box) contains(pos geom.Vec3) bool {
	return b.spans(pos) && between(pos.X, b.From.X, b.To.X) && between(pos.Y, b.From.Y, b.To.Y)
}

func (b Box) circle() (geom.Vec2, float32) {
	centre := geom.Vec2{X: b.From.X/2 + b.To.X/2, Y: b.From.Y/2 + b.To.Y/2}
	// The extra metre keeps the corners inside despite rounding.
	return centre, onGround(b.To).Sub(onGround(centre)).Length() + 1
}

// Prism is a polygon of at least three corners, with upright walls.
type Prism struct {
	Corners []geom.Vec2
	Heights
}

// contains counts the walls that lie east of pos.
func (p Prism) contains(pos geom.Vec3) bool {
	if !p.spans(pos) {
		return false
	}
	inside, a := false, p.Corners[len(p.Corners)-1]
	for _, b := range p.Corners {
		side := float64(b.X-a.X)*float64(pos.Y-a.Y) - float64(b.Y-a.Y)*float64(pos.X-a.X)
		if side == 0 && between(pos.X, a.X, b.X) && between(pos.Y, a.Y, b.Y) {
			return true
		}
		if (a.Y > pos.Y) != (b.Y > pos.Y) && (side > 0) == (b.Y > a.Y) {
			inside = !inside
		}
		a = b
	}
	return inside
}

func (p Prism) circle() (geom.Vec2, float32) {
	box := Box{From: p.Corners[0], To: p.Corners[0]}
	for _, c := range p.Corners {
		box.From = geom.Vec2{X: min(box.From.X, c.X), Y: min(box.From.Y, c.Y)}
		box.To = geom.Vec2{X: max(box.To.X, c.X), Y: max(box.To.Y, c.Y)}
	}
	return box.circle()
}
