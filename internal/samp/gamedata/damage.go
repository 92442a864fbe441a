package gamedata

// ShotDamage is the health that one shot takes if all its pellets hit, or 0
// for a weapon that fires no bullets.
func ShotDamage(weapon int) float32 { return at(shotDamage[:], weapon) }

var shotDamage = [...]float32{
	22: 8.25, 23: 13.2, 24: 46.2, 25: 49.5, 26: 49.5, 27: 39.6, 28: 6.6,
	29: 8.25, 30: 9.9, 31: 9.9, 32: 6.6, 33: 24.75, 34: 41.25, 38: 46.2,
}
