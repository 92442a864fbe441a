package api

import (
	"knight/internal/event"
	"knight/internal/gamedata"
	"knight/internal/geom"
	"knight/internal/protocol"
	"knight/internal/world"
	"knight/internal/world/class"
	"knight/internal/world/player"
	"knight/scripting/internal/vm"
)

type skinID int32

// argSkin reads a character model, from 0 to 311 but not 74.
//
//knight:arg Skin = number
func argSkin(a vm.Arg) skinID {
	id := argInt(a)
	if !gamedata.ValidSkin(id) {
		a.Expect("a skin from 0 to 311, but not 74")
	}
	return skinID(id)
}

// spawnWeapon may be -1 for none, as old gamemodes have it.
type spawnWeapon int32

//knight:arg number
func argSpawnWeapon(a vm.Arg) spawnWeapon {
	id := argInt(a)
	if id != -1 && !gamedata.ValidWeapon(id) {
		a.Expect("a weapon from 0 to 18 or 22 to 46, or -1")
	}
	return spawnWeapon(id)
}

// AddPlayerClass adds a choice to the class selection screen, and returns its
// id. There can be 320.
//
//knight:func classes
//knight:default weapon1=0 ammo1=0 weapon2=0 ammo2=0 weapon3=0 ammo3=0
func AddPlayerClass(w *world.World, skin skinID, spawn geom.Vec3, angle float32,
	weapon1 spawnWeapon, ammo1 int32, weapon2 spawnWeapon, ammo2 int32, weapon3 spawnWeapon, ammo3 int32,
) (int, error) {
	return w.Classes.Add(protocol.SpawnInfo{
		Team: class.NoTeam, Skin: int32(skin), Pos: spawn, Angle: angle,
		Weapons: [3]int32{int32(weapon1), int32(weapon2), int32(weapon3)}, Ammo: [3]int32{ammo1, ammo2, ammo3},
	})
}

// OnPlayerSpawn runs when a player has spawned.
//
//knight:event classes
func OnPlayerSpawn(w *world.World) *event.List[func(playerid *player.Player)] {
	return &w.Classes.Spawned
}
