package geom

import (
	"math"
	"testing"
)

func TestVectors(t *testing.T) {
	a, b := Vec3{1, 2, 3}, Vec3{4, 6, 15}
	if got := a.Add(b.Sub(a).Scale(2)); got != (Vec3{7, 10, 27}) {
		t.Errorf("twice the way from a to b ends at %v", got)
	}
	if got := [3]float32{b.Sub(a).Length(), a.DistSq(b), a.DistSq2D(b)}; got != [3]float32{13, 169, 25} {
		t.Errorf("distances are %v", got)
	}
}

func TestHeading(t *testing.T) {
	if q := FromHeading(60); q.Z != -0.5 || q.W < 0.866 || q.W > 0.867 {
		t.Errorf("60 degrees is %v", q)
	}
	for degrees, want := range map[float32]float64{0: 0, 1: 1, 90: 90, 180: 180, -90: 270, 400: 40, -1e-6: 0} {
		if got := FromHeading(degrees).Heading(); math.Abs(float64(got)-want) > 0.001 {
			t.Errorf("%v comes back as %v", degrees, got)
		}
	}
}

func TestNormalised(t *testing.T) {
	nan := float32(math.NaN())
	for _, tc := range [][2]Quat{{{3, 0, 0, -4}, {0.6, 0, 0, -0.8}}, {{X: 3e38}, {X: 1}}, {{}, {W: 1}}, {{Y: nan}, {W: 1}}} {
		if got := tc[0].Normalised(); got != tc[1] {
			t.Errorf("%v becomes %v, want %v", tc[0], got, tc[1])
		}
	}
}
