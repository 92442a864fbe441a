package api

import (
	"knight/internal/gamedata"
	"knight/scripting/internal/vm"
)

type weaponID uint8

// argWeapon reads a weapon that a player can hold: 0 to 18, or 22 to 46.
//
//knight:arg Weapon = number
func argWeapon(a vm.Arg) weaponID {
	id := argInt(a)
	if !gamedata.ValidWeapon(id) {
		a.Expect("a weapon from 0 to 18 or 22 to 46")
	}
	return weaponID(id)
}
