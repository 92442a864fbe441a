package players

import (
	"math"

	"github.com/dop251/goja"

	"knight/internal/machine/event"
	"knight/internal/samp/gamedata"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world"
	"knight/internal/world/actor"
	"knight/internal/world/avatar"
	"knight/internal/world/player"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

type weaponID int

// noWeapon is what gamemodes keep in an empty slot.
const noWeapon weaponID = -1

// argWeapon reads a weapon from 0 to 46. The unused ids 19 to 21 stand for none,
// and so do -1, 255 and `null`, as in an empty slot of a database.
//
//knight:arg Weapon = number | null
func argWeapon(a vm.Arg) weaponID {
	id := bind.ArgID(a)
	switch {
	case gamedata.ValidWeapon(id):
		return weaponID(id)
	case id != math.MaxUint8 && (id < -1 || id > WEAPON_PARACHUTE):
		a.Expect("a weapon from 0 to 46, or -1 for none")
	}
	return noWeapon
}

type ammunition int32

// argAmmunition reads a number of rounds. `null` is 0, and `Infinity` is 99999,
// the most that the game holds.
//
//knight:arg Ammo = number | boolean | null
func argAmmunition(a vm.Arg) ammunition {
	const most = 99999
	switch {
	case goja.IsNull(a.Value):
		return 0
	case goja.IsNumber(a.Value) && math.IsInf(a.Value.ToFloat(), 1):
		return most
	}
	return ammunition(bind.ArgInt32(a))
}

// GivePlayerWeapon gives the player a weapon in place of the one in its slot, or
// adds to its ammunition. For no weapon it does nothing.
//
//knight:func weapons
func GivePlayerWeapon(w *world.World, playerid *player.Player, weaponid weaponID, ammo ammunition) {
	if weaponid != noWeapon {
		w.Weapons.Give(playerid, uint8(weaponid), int32(ammo))
	}
}

// ResetPlayerWeapons takes all the player's weapons away.
//
//knight:func weapons
func ResetPlayerWeapons(w *world.World, playerid *player.Player) { w.Weapons.Reset(playerid) }

// SetPlayerArmedWeapon puts a weapon that the player has into their hand. No
// weapon empties it.
//
//knight:func weapons
func SetPlayerArmedWeapon(playerid *player.Player, weaponid weaponID) {
	playerid.Send(&protocol.SetArmedWeapon{Weapon: uint32(max(weaponid, 0))})
}

// SetPlayerAmmo sets the ammunition of a weapon that the player has, to at most 65535.
//
//knight:func weapons
func SetPlayerAmmo(w *world.World, playerid *player.Player, weaponid weaponID, ammo ammunition) {
	if weaponid != noWeapon {
		w.Weapons.SetAmmo(playerid, uint8(weaponid), int32(ammo))
	}
}

// GetPlayerWeapon returns the weapon in his hand.
//
//knight:func weapons
func GetPlayerWeapon(w *world.World, playerid *player.Player) uint8 {
	return w.Avatars.Of(playerid).Weapon
}

// GetPlayerAmmo returns the ammunition of the weapon in his hand.
//
//knight:func weapons
func GetPlayerAmmo(w *world.World, playerid *player.Player) int { return w.Combat.Ammo(playerid) }

// GetPlayerWeaponData returns what his client last reported of a slot from 0 to
// 12.
//
//knight:func weapons
func GetPlayerWeaponData(w *world.World, playerid *player.Player, slot int) (weapon uint8, ammo int, ok bool) {
	if slot < 0 || slot >= gamedata.WeaponSlots {
		return 0, 0, false
	}
	held := w.Combat.Of(playerid).Slots[slot]
	return held.Weapon, int(held.Ammo), true
}

// GetPlayerWeaponState returns a `WEAPONSTATE_` constant.
//
//knight:func weapons
func GetPlayerWeaponState(w *world.World, playerid *player.Player) uint8 {
	return w.Cameras.Aim(playerid).WeaponState
}

// GetPlayerTargetPlayer returns the player at whom he aims a weapon, or
// `INVALID_PLAYER_ID`.
//
//knight:func weapons
func GetPlayerTargetPlayer(w *world.World, playerid *player.Player) *player.Player {
	return w.Avatars.Seen(playerid, w.Combat.Of(playerid).TargetPlayer)
}

// GetPlayerTargetActor returns the actor at whom he aims a weapon, or
// `INVALID_ACTOR_ID`.
//
//knight:func weapons
func GetPlayerTargetActor(w *world.World, playerid *player.Player) *actor.Actor {
	return seenActor(w, playerid, w.Combat.Of(playerid).TargetActor)
}

// GetPlayerLastShotVectors returns where his last bullet came from and where it
// ended.
//
//knight:func weapons
func GetPlayerLastShotVectors(w *world.World, playerid *player.Player) (origin, hitPos geom.Vec3) {
	arms := w.Combat.Of(playerid)
	return arms.ShotOrigin, arms.ShotHit
}

// SetPlayerSkillLevel sets how well he handles a class of weapon, from 0 to the
// 999 with which he starts. It returns `false` for what is no `WEAPONSKILL_`
// constant.
//
//knight:func weapons
func SetPlayerSkillLevel(w *world.World, playerid *player.Player, skill, level int) bool {
	if skill < WEAPONSKILL_PISTOL || skill > WEAPONSKILL_SNIPERRIFLE {
		return false
	}
	w.Avatars.SetSkill(playerid, skill, uint16(min(max(level, 0), avatar.MaxSkill)))
	return true
}

// SetPlayerFightingStyle sets how he fights unarmed. It returns `false` for what
// is no `FIGHT_STYLE_` constant.
//
//knight:func weapons
func SetPlayerFightingStyle(w *world.World, playerid *player.Player, style int) bool {
	if !gamedata.ValidFightingStyle(style) {
		return false
	}
	w.Avatars.SetFightStyle(playerid, uint8(style))
	return true
}

// GetPlayerFightingStyle returns a `FIGHT_STYLE_` constant.
//
//knight:func weapons
func GetPlayerFightingStyle(w *world.World, playerid *player.Player) uint8 {
	return w.Avatars.Of(playerid).Look.FightStyle
}

// OnPlayerWeaponShot runs for each bullet, if `game.lag_compensation` is on.
// `hittype` is a `BULLET_HIT_TYPE_` constant. The point is an offset from what
// was hit, or for a miss a place on the map. A refused bullet hurts nobody.
//
//knight:event weapons rule=refuse
func OnPlayerWeaponShot(w *world.World) *event.List[func(playerid *player.Player, weaponid, hittype uint8, hitid int, f geom.Vec3) bool] {
	return &w.Combat.Shot
}

// OnPlayerTakeDamage runs when his client has lowered his health or armour.
// `issuerid` may be `INVALID_PLAYER_ID`. `bodypart` is 3 torso, 4 groin, 5 and 6
// left and right arm, 7 and 8 left and right leg, or 9 head.
//
//knight:event weapons
func OnPlayerTakeDamage(w *world.World) *event.List[func(playerid, issuerid *player.Player, amount float32, weaponid, bodypart int)] {
	return &w.Combat.Took
}

// OnPlayerGiveDamage runs when his client says that he hit another player, whose
// own client may disagree. No health changes by it.
//
//knight:event weapons
func OnPlayerGiveDamage(w *world.World) *event.List[func(playerid, damagedid *player.Player, amount float32, weaponid, bodypart int)] {
	return &w.Combat.Gave
}
