package api

import (
	"knight/internal/geom"
	"knight/internal/protocol"
	"knight/internal/world"
	"knight/internal/world/actor"
	"knight/internal/world/object"
	"knight/internal/world/player"
	"knight/internal/world/vehicle"
)

// SetPlayerCameraPos fixes his camera at a point.
//
//knight:func camera
func SetPlayerCameraPos(w *world.World, playerid *player.Player, pos geom.Vec3) {
	w.Cameras.StopFollowing(playerid)
	playerid.Send(&protocol.SetCameraPos{Pos: pos})
}

// SetPlayerCameraLookAt aims his fixed camera at a point. `cut` is `CAMERA_CUT`
// or `CAMERA_MOVE`.
//
//knight:func camera
//knight:default cut=2
func SetPlayerCameraLookAt(playerid *player.Player, pos geom.Vec3, cut uint8) {
	playerid.Send(&protocol.SetCameraLookAt{Pos: pos, Cut: cut})
}

// SetCameraBehindPlayer gives him his camera back.
//
//knight:func camera
func SetCameraBehindPlayer(playerid *player.Player) { playerid.Send(&protocol.SetCameraBehindPlayer{}) }

// InterpolateCameraPos moves his camera between two points in `time`
// milliseconds.
//
//knight:func camera
//knight:default cut=2
func InterpolateCameraPos(w *world.World, playerid *player.Player, from, to geom.Vec3, time count, cut uint8) {
	w.Cameras.StopFollowing(playerid)
	playerid.Send(&protocol.InterpolateCamera{IsPosition: true, From: from, To: to, TimeMs: uint32(time), Cut: cut})
}

// InterpolateCameraLookAt moves his camera's aim between two points in `time`
// milliseconds.
//
//knight:func camera
//knight:default cut=2
func InterpolateCameraLookAt(playerid *player.Player, from, to geom.Vec3, time count, cut uint8) {
	playerid.Send(&protocol.InterpolateCamera{From: from, To: to, TimeMs: uint32(time), Cut: cut})
}

// AttachCameraToObject makes his camera ride on a global object, and returns
// whether his client has that.
//
//knight:func camera
func AttachCameraToObject(w *world.World, playerid *player.Player, objectid *object.Object) bool {
	if objectid.ID > playerid.Dialect.LastObject() {
		return false
	}
	w.Cameras.StopFollowing(playerid)
	playerid.Send(&protocol.AttachCameraToObject{Object: uint16(objectid.ID)})
	return true
}

// AttachCameraToPlayerObject makes his camera ride on one of his own objects.
//
//knight:func camera
func AttachCameraToPlayerObject(w *world.World, playerid *player.Player, objectid *ownObject) bool {
	return AttachCameraToObject(w, playerid, objectid)
}

// GetPlayerCameraPos returns where his camera is. A client reports that about
// once a second, and more often while he aims.
//
//knight:func camera
func GetPlayerCameraPos(w *world.World, playerid *player.Player) geom.Vec3 {
	return w.Cameras.Aim(playerid).CameraPos
}

// GetPlayerCameraFrontVector returns the direction in which his camera looks.
//
//knight:func camera
func GetPlayerCameraFrontVector(w *world.World, playerid *player.Player) geom.Vec3 {
	return w.Cameras.Aim(playerid).Front
}

// GetPlayerCameraMode returns what his camera is doing, usually a `CAM_MODE_`
// constant.
//
//knight:func camera
func GetPlayerCameraMode(w *world.World, playerid *player.Player) uint8 {
	return w.Cameras.Aim(playerid).CameraMode
}

// GetPlayerCameraZoom returns his field of view, from 35 to 70 degrees.
//
//knight:func camera
func GetPlayerCameraZoom(w *world.World, playerid *player.Player) float32 {
	return 35 + 35*float32(w.Cameras.Aim(playerid).Zoom)/63
}

// GetPlayerCameraAspectRatio returns the width of his picture divided by its
// height.
//
//knight:func camera
func GetPlayerCameraAspectRatio(w *world.World, playerid *player.Player) float32 {
	return 1 + float32(w.Cameras.Aim(playerid).Aspect)/255
}

// EnablePlayerCameraTarget makes his client report what he looks at, which the
// `GetPlayerCameraTarget` functions need.
//
//knight:func camera
func EnablePlayerCameraTarget(w *world.World, playerid *player.Player, enable bool) {
	w.Cameras.EnableTarget(playerid, enable)
}

// GetPlayerCameraTargetPlayer returns the player at whom he looks, or
// `INVALID_PLAYER_ID`.
//
//knight:func camera
func GetPlayerCameraTargetPlayer(w *world.World, playerid *player.Player) *player.Player {
	return w.Avatars.Seen(playerid, w.Cameras.Target(playerid).Player)
}

// GetPlayerCameraTargetVehicle returns the vehicle at which he looks, or
// `INVALID_VEHICLE_ID`.
//
//knight:func camera
func GetPlayerCameraTargetVehicle(w *world.World, playerid *player.Player) *vehicle.Vehicle {
	if v := w.Vehicles.Get(int(w.Cameras.Target(playerid).Vehicle)); v != nil && v.InSightOf(playerid) {
		return v
	}
	return nil
}

// GetPlayerCameraTargetObject returns the global object at which he looks, or
// `INVALID_OBJECT_ID`.
//
//knight:func camera
func GetPlayerCameraTargetObject(w *world.World, playerid *player.Player) *object.Object {
	return w.Objects.Get(int(w.Cameras.Target(playerid).Object))
}

// GetPlayerCameraTargetActor returns the actor at whom he looks, or
// `INVALID_ACTOR_ID`.
//
//knight:func camera
func GetPlayerCameraTargetActor(w *world.World, playerid *player.Player) *actor.Actor {
	return seenActor(w, playerid, w.Cameras.Target(playerid).Actor)
}

func seenActor(w *world.World, viewer *player.Player, id uint16) *actor.Actor {
	if a := w.Actors.Get(int(id)); a != nil && a.SeenBy(viewer) {
		return a
	}
	return nil
}

// TogglePlayerSpectating takes away his body and the class selection's buttons,
// or makes him spawn again.
//
//knight:func camera
func TogglePlayerSpectating(w *world.World, playerid *player.Player, toggle bool) {
	w.Cameras.SetSpectating(playerid, toggle)
}

// PlayerSpectatePlayer makes the player a spectator who follows another, and
// returns whether the target has a body. The spectator goes with the target into
// each virtual world and interior, until a script moves the camera. If the target
// leaves, the spectator spawns. For a target in a vehicle use `PlayerSpectateVehicle`.
//
//knight:func camera
//knight:default mode=1
func PlayerSpectatePlayer(w *world.World, playerid, targetid *player.Player, mode uint8) bool {
	return w.Cameras.FollowPlayer(playerid, targetid, mode)
}

// PlayerSpectateVehicle is `PlayerSpectatePlayer` for a vehicle. If that is
// destroyed, the player stays a spectator.
//
//knight:func camera
//knight:default mode=1
func PlayerSpectateVehicle(w *world.World, playerid *player.Player, targetid *vehicle.Vehicle, mode uint8) bool {
	return w.Cameras.FollowVehicle(playerid, targetid, mode)
}
