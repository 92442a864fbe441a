package gamedata

// WeaponSlots is how many weapons a player can carry.
const WeaponSlots = 13

type weapon struct {
	name    string
	slot    uint8
	bullets bool
}

// ValidWeapon reports whether a player can hold the weapon. 0 is the fist.
func ValidWeapon(id int) bool { return WeaponName(id) != "" }

// WeaponName returns "" if there is no such weapon.
func WeaponName(id int) string { return at(weapons[:], id).name }

// CauseName is WeaponName that also knows the other causes of death.
func CauseName(id int) string {
	others := [...]string{49: "Vehicle", 50: "Helicopter Blades", 51: "Explosion", 53: "Drowned", 54: "Splat"}
	return WeaponName(id) + at(others[:], id)
}

// WeaponSlot returns the slot that a weapon fills.
func WeaponSlot(id int) (slot int, ok bool) { return int(at(weapons[:], id).slot), ValidWeapon(id) }

// FiresBullets reports whether a weapon's shots come as bullet sync.
func FiresBullets(id int) bool { return at(weapons[:], id).bullets }

// ValidDamageReason accepts a weapon or another cause of harm: a vehicle, rotor
// blades, an explosion, a boat's gun, drowning or a fall.
func ValidDamageReason(id int) bool { return ValidWeapon(id) || id >= 49 && id <= 54 }

// ValidBodyPart accepts the parts from the torso, 3, to the head, 9.
func ValidBodyPart(id int) bool { return id >= 3 && id <= 9 }

var weapons = [...]weapon{
	0:  {"Fist", 0, false},
	1:  {"Brass Knuckles", 0, false},
	2:  {"Golf Club", 1, false},
	3:  {"Nite Stick", 1, false},
	4:  {"Knife", 1, false},
	5:  {"Baseball Bat", 1, false},
	6:  {"Shovel", 1, false},
	7:  {"Pool Cue", 1, false},
	8:  {"Katana", 1, false},
	9:  {"Chainsaw", 1, false},
	10: {"Dildo", 10, false},
	11: {"Dildo", 10, false},
	12: {"Vibrator", 10, false},
	13: {"Vibrator", 10, false},
	14: {"Flowers", 10, false},
	15: {"Cane", 10, false},
	16: {"Grenade", 8, false},
	17: {"Teargas", 8, false},
	18: {"Molotov Cocktail", 8, false},
	22: {"Colt 45", 2, true},
	23: {"Silenced Pistol", 2, true},
	24: {"Desert Eagle", 2, true},
	25: {"Shotgun", 3, true},
	26: {"Sawn-off Shotgun", 3, true},
	27: {"Combat Shotgun", 3, true},
	28: {"UZI", 4, true},
	29: {"MP5", 4, true},
	30: {"AK47", 5, true},
	31: {"M4", 5, true},
	32: {"TEC9", 4, true},
	33: {"Rifle", 6, true},
	34: {"Sniper Rifle", 6, true},
	35: {"Rocket Launcher", 7, false},
	36: {"Heat Seeker", 7, false},
	37: {"Flamethrower", 7, false},
	38: {"Minigun", 7, true},
	39: {"Satchel Explosives", 8, false},
	40: {"Detonator", 12, false},
	41: {"Spray Can", 9, false},
	42: {"Fire Extinguisher", 9, false},
	43: {"Camera", 9, false},
	44: {"Night Vision Goggles", 11, false},
	45: {"Thermal Goggles", 11, false},
	46: {"Parachute", 11, false},
}
