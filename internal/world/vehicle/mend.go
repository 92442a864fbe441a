package vehicle

import (
	"math"

	"knight/internal/samp/geom"
)

// MendSpin limits a spin to what does not crash other clients.
func MendSpin(s geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: max(-1, min(s.X, 1)), Y: max(-1, min(s.Y, 1)), Z: max(-1, min(s.Z, 1))}
}

// clampHealth limits health to what the relayed sync can hold.
func clampHealth(health float32) float32 { return max(0, min(health, math.MaxUint16)) }

// MendAxes brings both to length 1 and to a right angle: clients for Android
// send them times 10,000. It fails for axes that give no rotation.
func MendAxes(right, forward geom.Vec3) (r, f geom.Vec3, ok bool) {
	const shortest, longest = 0.1, 1e6
	if min(right.Length(), forward.Length()) < shortest || max(right.Length(), forward.Length()) > longest {
		return r, f, false
	}
	r, f = right.Scale(1/right.Length()), forward.Scale(1/forward.Length())
	f = f.Sub(r.Scale(f.Dot(r)))
	if f.Length() < shortest {
		return r, f, false
	}
	return r, f.Scale(1 / f.Length()), true
}

// MendSpecial mends the special field of a driver's sync, which most models read as a float.
func MendSpecial(bits uint32) uint32 {
	if special := float64(math.Float32frombits(bits)); math.IsNaN(special) || math.IsInf(special, 0) {
		return 0
	}
	return bits
}

// SafePassengerKeys returns the keys without those that others must not see used with the weapon.
func SafePassengerKeys(keys uint16, weapon uint8) uint16 {
	const camera, fireKey = 43, 4
	if weapon == camera {
		return keys &^ fireKey
	}
	return keys
}
