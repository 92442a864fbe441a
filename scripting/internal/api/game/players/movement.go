package players

import (
	"github.com/dop251/goja"

	"knight/internal/machine/event"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world"
	"knight/internal/world/avatar"
	"knight/internal/world/object"
	"knight/internal/world/player"
	"knight/internal/world/vehicle"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

//knight:value number
func valueState(s *vm.Script, state avatar.State) goja.Value { return bind.ValueInt(s, int(state)) }

// SetPlayerPos moves the player, out of their vehicle if they are in one. A
// skydiver loses the parachute, with which the move would kill them.
// `GetPlayerPos` follows when their client reports back.
//
//knight:func movement
func SetPlayerPos(w *world.World, playerid *player.Player, pos geom.Vec3) {
	w.Weapons.EndSkydive(playerid)
	w.Movement.Teleport(playerid, pos)
}

// SetPlayerPosFindZ is `SetPlayerPos` to the ground below the point, which his
// client can find only if it has that area loaded.
//
//knight:func movement
func SetPlayerPosFindZ(w *world.World, playerid *player.Player, pos geom.Vec3) {
	w.Weapons.EndSkydive(playerid)
	w.Movement.TeleportToGround(playerid, pos)
}

// AllowPlayerTeleport says whether setting a waypoint on the map takes him
// there.
//
//knight:func movement
func AllowPlayerTeleport(w *world.World, playerid *player.Player, allow bool) {
	w.Movement.AllowTeleport(playerid, allow)
}

// GetPlayerSurfingVehicleID returns the vehicle on which he stands, or
// `INVALID_VEHICLE_ID`.
//
//knight:func movement
func GetPlayerSurfingVehicleID(w *world.World, playerid *player.Player) *vehicle.Vehicle {
	return w.Vehicles.Get(w.Avatars.Of(playerid).Gait.SurfVehicle)
}

// GetPlayerSurfingObjectID returns the moving global object on which he stands,
// or `INVALID_OBJECT_ID`.
//
//knight:func movement
func GetPlayerSurfingObjectID(w *world.World, playerid *player.Player) *object.Object {
	return w.Objects.Get(w.Avatars.Of(playerid).Gait.SurfObject)
}

// GetPlayerPos returns where his client last reported him.
//
//knight:func movement
func GetPlayerPos(w *world.World, playerid *player.Player) geom.Vec3 {
	return w.Avatars.Of(playerid).Pos()
}

// SetPlayerFacingAngle turns him. 0 is north and 90 is west.
//
//knight:func movement
func SetPlayerFacingAngle(playerid *player.Player, angle float32) {
	playerid.Send(&protocol.SetPlayerFacingAngle{Angle: geom.WrapDegrees(angle)})
}

// GetPlayerFacingAngle returns the way he faces, from 0 to below 360.
//
//knight:func movement
func GetPlayerFacingAngle(w *world.World, playerid *player.Player) float32 {
	return w.Avatars.Of(playerid).Rot.Heading()
}

// SetPlayerVelocity pushes him while he is on foot. 1 is about 50 metres a
// second.
//
//knight:func movement
func SetPlayerVelocity(playerid *player.Player, pos geom.Vec3) {
	playerid.Send(&protocol.SetPlayerVelocity{Velocity: pos})
}

// GetPlayerVelocity returns his velocity on foot, and zeros in any other state.
//
//knight:func movement
func GetPlayerVelocity(w *world.World, playerid *player.Player) geom.Vec3 {
	if v := w.Avatars.Of(playerid); v.State == avatar.OnFoot {
		return v.Velocity
	}
	return geom.Vec3{}
}

// GetPlayerState returns a `PLAYER_STATE_` constant.
//
//knight:func movement
func GetPlayerState(w *world.World, playerid *player.Player) avatar.State {
	return w.Avatars.Of(playerid).State
}

// GetPlayerKeys returns the `KEY_` bits that he holds, and his two axes of
// movement.
//
//knight:func movement
func GetPlayerKeys(w *world.World, playerid *player.Player) (keys, updown, leftright int) {
	c := w.Avatars.Of(playerid).Controls
	return c.Keys, c.UpDown, c.LeftRight
}

// TogglePlayerControllable frees or freezes him. A spawn frees him.
//
//knight:func movement
func TogglePlayerControllable(w *world.World, playerid *player.Player, controllable bool) {
	w.Avatars.Of(playerid).Frozen = !controllable
	playerid.Send(&protocol.TogglePlayerControllable{On: controllable})
}

// SetPlayerWorldBounds fences him in. 20000 and -20000 lift the fence.
//
//knight:func movement
func SetPlayerWorldBounds(playerid *player.Player, maxX, minX, maxY, minY bind.Unlimited) {
	playerid.Send(&protocol.SetWorldBounds{MaxX: maxX, MinX: minX, MaxY: maxY, MinY: minY})
}

// SetPlayerInterior makes his client show an interior. 0 is outdoors.
//
//knight:func movement
func SetPlayerInterior(playerid *player.Player, interiorid bind.LowByte) {
	playerid.Send(&protocol.SetInterior{Interior: uint8(interiorid)})
}

// GetPlayerInterior returns the interior that his client last reported.
//
//knight:func movement
func GetPlayerInterior(w *world.World, playerid *player.Player) uint8 {
	return w.Avatars.Of(playerid).Interior
}

// SetPlayerVirtualWorld moves him to a virtual world, where he sees only the
// players and things that are in it. Everyone starts in 0.
//
//knight:func movement
func SetPlayerVirtualWorld(w *world.World, playerid *player.Player, virtualWorld int32) {
	w.Avatars.SetWorld(playerid, virtualWorld)
}

// GetPlayerVirtualWorld returns his virtual world.
//
//knight:func movement
func GetPlayerVirtualWorld(w *world.World, playerid *player.Player) int32 {
	return w.Avatars.Of(playerid).World
}

// OnPlayerUpdate runs for each report of his movement, some 30 times a second,
// so keep it short. A refused one is stored but reaches no other player.
//
//knight:event movement rule=refuse
func OnPlayerUpdate(w *world.World) *event.List[func(playerid *player.Player) bool] {
	return &w.Avatars.Updated
}

// OnPlayerStateChange runs when his `PLAYER_STATE_` changes.
//
//knight:event movement
func OnPlayerStateChange(w *world.World) *event.List[func(playerid *player.Player, newstate, oldstate avatar.State)] {
	return &w.Avatars.StateChanged
}

// OnPlayerKeyStateChange runs when he presses or releases a `KEY_` control. The
// axes of movement do not count.
//
//knight:event movement
func OnPlayerKeyStateChange(w *world.World) *event.List[func(playerid *player.Player, newkeys, oldkeys int)] {
	return &w.Avatars.KeysChanged
}

// OnPlayerInteriorChange runs when his client reports another interior, by order
// or through a door.
//
//knight:event movement
func OnPlayerInteriorChange(w *world.World) *event.List[func(playerid *player.Player, newinteriorid, oldinteriorid uint8)] {
	return &w.Avatars.InteriorChanged
}

// OnPlayerClickMap runs when he sets a waypoint on the map. `fZ` is right only
// if it is near him.
//
//knight:event movement
func OnPlayerClickMap(w *world.World) *event.List[func(playerid *player.Player, f geom.Vec3)] {
	return &w.Movement.MapClicked
}
