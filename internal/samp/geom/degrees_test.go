package geom

import "testing"

func TestWrapDegrees(t *testing.T) {
	for degrees, want := range map[float32]float32{-45: 315, 400: 40, 360: 0, -720: 0, -1e-9: 0, 269.15: 269.15} {
		if got := WrapDegrees(degrees); got != want {
			t.Errorf("%v is %v, want %v", degrees, got, want)
		}
	}
}
