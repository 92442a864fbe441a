package api

import (
	"knight/internal/event"
	"knight/internal/gamedata"
	"knight/internal/geom"
	"knight/internal/protocol"
	"knight/internal/world"
	"knight/internal/world/avatar"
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

func spawnInfo(team lowByte, skin skinID, pos geom.Vec3, angle float32, weapons [3]spawnWeapon, ammo [3]int32) protocol.SpawnInfo {
	info := protocol.SpawnInfo{Team: uint8(team), Skin: int32(skin), Pos: pos, Angle: angle, Ammo: ammo}
	for i, weapon := range weapons {
		info.Weapons[i] = int32(weapon)
	}
	return info
}

// AddPlayerClass adds a choice to the class selection screen, and returns its
// id. There can be 320. A client learns their number as it joins, so it cannot
// step to those that raise the number later.
//
//knight:func classes
//knight:default weapon1=0 ammo1=0 weapon2=0 ammo2=0 weapon3=0 ammo3=0
func AddPlayerClass(s *vm.Script, skin skinID, spawn geom.Vec3, angle float32,
	weapon1 spawnWeapon, ammo1 int32, weapon2 spawnWeapon, ammo2 int32, weapon3 spawnWeapon, ammo3 int32,
) (int, error) {
	return AddPlayerClassEx(s, avatar.NoTeam, skin, spawn, angle, weapon1, ammo1, weapon2, ammo2, weapon3, ammo3)
}

// AddPlayerClassEx is `AddPlayerClass` with a team.
//
//knight:func classes
//knight:default weapon1=0 ammo1=0 weapon2=0 ammo2=0 weapon3=0 ammo3=0
func AddPlayerClassEx(s *vm.Script, team lowByte, skin skinID, spawn geom.Vec3, angle float32,
	weapon1 spawnWeapon, ammo1 int32, weapon2 spawnWeapon, ammo2 int32, weapon3 spawnWeapon, ammo3 int32,
) (int, error) {
	info := spawnInfo(team, skin, spawn, angle, [3]spawnWeapon{weapon1, weapon2, weapon3}, [3]int32{ammo1, ammo2, ammo3})
	added, err := create(s, nil, info, func() (*class.Class, error) {
		return s.World.Classes.Add(info, s.Origin().Scope.Loading)
	})
	return added.ID, err
}

// SetSpawnInfo decides how he spawns from now on, until he chooses a class.
//
//knight:func classes
//knight:default weapon1=0 ammo1=0 weapon2=0 ammo2=0 weapon3=0 ammo3=0
func SetSpawnInfo(w *world.World, playerid *player.Player, team lowByte, skin skinID, spawn geom.Vec3, angle float32,
	weapon1 spawnWeapon, ammo1 int32, weapon2 spawnWeapon, ammo2 int32, weapon3 spawnWeapon, ammo3 int32,
) {
	w.Classes.SetSpawnInfo(playerid,
		spawnInfo(team, skin, spawn, angle, [3]spawnWeapon{weapon1, weapon2, weapon3}, [3]int32{ammo1, ammo2, ammo3}))
}

// SpawnPlayer makes him spawn now, alive or not, and ends his spectating.
// `OnPlayerSpawn` follows when his client has done it.
//
//knight:func classes
func SpawnPlayer(w *world.World, playerid *player.Player) {
	w.Cameras.SetSpectating(playerid, false)
	w.Vehicles.Vacate(playerid)
	w.Classes.Spawn(playerid)
}

// ForceClassSelection shows him the selection screen in place of his next respawn.
//
//knight:func classes
func ForceClassSelection(playerid *player.Player) { playerid.Send(&protocol.ForceClassSelection{}) }

// IsPlayerSpawned returns whether he is in the game with a body: not dead,
// spectating or yet to spawn.
//
//knight:func classes
func IsPlayerSpawned(w *world.World, playerid *player.Player) bool {
	return w.Avatars.Of(playerid).State.Alive()
}

// OnPlayerRequestClass runs when the selection screen shows him a class, and is
// the place to set his camera. He cannot spawn with one that is refused.
//
//knight:event classes rule=refuse
func OnPlayerRequestClass(w *world.World) *event.List[func(playerid *player.Player, classid int) bool] {
	return &w.Classes.ClassRequested
}

// OnPlayerRequestSpawn runs when he presses Spawn on the selection screen.
//
//knight:event classes rule=refuse
func OnPlayerRequestSpawn(w *world.World) *event.List[func(playerid *player.Player) bool] {
	return &w.Classes.SpawnRequested
}

// OnPlayerSpawn runs when a player has spawned.
//
//knight:event classes
func OnPlayerSpawn(w *world.World) *event.List[func(playerid *player.Player)] {
	return &w.Classes.Spawned
}

// OnPlayerDeath runs when his client reports his death. `reason` is a weapon or
// a `REASON_` constant. `killerid` is `INVALID_PLAYER_ID` if he names nobody, or
// somebody who was not near.
//
//knight:event classes
func OnPlayerDeath(w *world.World) *event.List[func(playerid, killerid *player.Player, reason uint8)] {
	return &w.Classes.Died
}
