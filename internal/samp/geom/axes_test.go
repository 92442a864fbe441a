package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestFromAxesFindsTheRotationThatGaveThem(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	part := func() float32 { return random.Float32()*2 - 1 }
	for range 200 {
		q := Quat{part(), part(), part(), part()}.Normalised()
		w, x, y, z := q.W, q.X, q.Y, q.Z
		got := FromAxes(
			Vec3{1 - 2*(y*y+z*z), 2 * (x*y - w*z), 2 * (x*z + w*y)},
			Vec3{2 * (x*y + w*z), 1 - 2*(x*x+z*z), 2 * (y*z - w*x)},
		)
		if dot := got.W*w + got.X*x + got.Y*y + got.Z*z; math.Abs(float64(dot)) < 0.9999 {
			t.Fatalf("got %v for %v", got, q)
		}
	}
}

func TestFromAxesAgreesWithHeadings(t *testing.T) {
	facingWest := FromAxes(Vec3{Y: 1}, Vec3{X: -1})
	if got := facingWest.Heading(); math.Abs(float64(got-90)) > 0.01 {
		t.Errorf("heading %v", got)
	}
}
