package avatar

import (
	"knight/internal/samp/gamedata"
	"knight/internal/samp/geom"
)

// MendVelocity returns zero for a speed that would crash other clients.
func MendVelocity(v geom.Vec3) geom.Vec3 {
	if v.Dot(v) > 100*100 {
		return geom.Vec3{}
	}
	return v
}

// MendStick keeps an axis within what a controller gives.
func MendStick(axis int16) int16 { return max(-128, min(axis, 128)) }

// MendWeapon replaces a weapon that the game lacks with fists.
func MendWeapon(weapon uint8) uint8 {
	if !gamedata.ValidWeapon(int(weapon)) {
		return 0
	}
	return weapon
}
