package geom

import "math"

// WrapDegrees returns the same angle as one of at least 0 and below 360.
func WrapDegrees(degrees float32) float32 {
	wrapped := float32(math.Mod(math.Mod(float64(degrees), 360)+360, 360))
	if wrapped == 360 { // reached by rounding
		return 0
	}
	return wrapped
}
