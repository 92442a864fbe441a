package objects

import (
	"time"

	"knight/internal/machine/event"
	"knight/internal/samp/geom"
	"knight/internal/world"
	"knight/internal/world/player"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// CreatePlayerObject is `CreateObject` for an object that only he sees, and that
// goes when he leaves. With the global ones he can have 999, or 1999 on 0.3.DL.
//
//knight:func objects
//knight:default drawDistance=0
func CreatePlayerObject(s *vm.Script, playerid *player.Player, modelid ObjectModel, pos, rotation geom.Vec3, drawDistance bind.Unlimited) (*bind.PlayerObject, error) {
	return createObject(s, playerid, ObjectSpec(s, modelid, pos, rotation, drawDistance))
}

// DestroyPlayerObject removes one of his objects.
//
//knight:func objects
func DestroyPlayerObject(playerid *player.Player, objectid *bind.PlayerObject) {
	objectid.Destroy()
}

// IsValidPlayerObject returns whether one of his own objects has this id.
//
//knight:func objects
func IsValidPlayerObject(playerid *player.Player, objectid *bind.PlayerObject) bool {
	return objectid != nil
}

// GetPlayerObjectModel is `GetObjectModel` for a per-player object.
//
//knight:func objects
func GetPlayerObjectModel(playerid *player.Player, objectid *bind.PlayerObject) int32 {
	return objectid.Model()
}

// GetPlayerObjectPos is `GetObjectPos` for a per-player object.
//
//knight:func objects
func GetPlayerObjectPos(playerid *player.Player, objectid *bind.PlayerObject) geom.Vec3 {
	return objectid.Pos()
}

// SetPlayerObjectPos is `SetObjectPos` for a per-player object.
//
//knight:func objects
func SetPlayerObjectPos(playerid *player.Player, objectid *bind.PlayerObject, pos geom.Vec3) {
	objectid.SetPos(pos)
}

// GetPlayerObjectRot is `GetObjectRot` for a per-player object.
//
//knight:func objects
func GetPlayerObjectRot(playerid *player.Player, objectid *bind.PlayerObject) geom.Vec3 {
	return objectid.Rot()
}

// SetPlayerObjectRot is `SetObjectRot` for a per-player object.
//
//knight:func objects
func SetPlayerObjectRot(playerid *player.Player, objectid *bind.PlayerObject, rotation geom.Vec3) {
	objectid.SetRot(rotation)
}

// MovePlayerObject is `MoveObject` for a per-player object.
//
//knight:func objects
//knight:default rotation=-1000
func MovePlayerObject(playerid *player.Player, objectid *bind.PlayerObject, target geom.Vec3, speed float32, rotation geom.Vec3) int64 {
	return objectid.Move(target, speed, rotation).Round(time.Millisecond).Milliseconds()
}

// StopPlayerObject is `StopObject` for a per-player object.
//
//knight:func objects
func StopPlayerObject(playerid *player.Player, objectid *bind.PlayerObject) {
	objectid.Stop()
}

// IsPlayerObjectMoving is `IsObjectMoving` for a per-player object.
//
//knight:func objects
func IsPlayerObjectMoving(playerid *player.Player, objectid *bind.PlayerObject) bool {
	return objectid.Moving()
}

// SetPlayerObjectMaterial is `SetObjectMaterial` for a per-player object.
//
//knight:func objects
//knight:default materialColour=0
func SetPlayerObjectMaterial(playerid *player.Player, objectid *bind.PlayerObject,
	materialIndex int, modelid MaterialModel, textureLibrary, textureName string, materialColour ARGB,
) bool {
	return objectid.SetMaterial(materialIndex, TextureMaterial(modelid, textureLibrary, textureName, materialColour))
}

// SetPlayerObjectMaterialText is `SetObjectMaterialText` for a per-player
// object.
//
//knight:func objects
//knight:default materialIndex=0 materialSize=90 fontFace="Arial" fontSize=24 bold=true
//knight:default fontColour=0xFFFFFFFF backgroundColour=0 textAlignment=0
//knight:range textAlignment=0..2
func SetPlayerObjectMaterialText(playerid *player.Player, objectid *bind.PlayerObject,
	text string, materialIndex int, materialSize MaterialSize, fontFace string, fontSize FontSize, bold bool,
	fontColour, backgroundColour ARGB, textAlignment uint8,
) bool {
	return objectid.SetMaterial(materialIndex,
		TextMaterial(text, materialSize, fontFace, fontSize, bold, fontColour, backgroundColour, textAlignment))
}

// SetPlayerObjectNoCameraCol is `SetObjectNoCameraCol` for a per-player object.
//
//knight:func objects alias=SetPlayerObjectNoCameraCollision
func SetPlayerObjectNoCameraCol(playerid *player.Player, objectid *bind.PlayerObject) {
	objectid.DisableCameraCollision()
}

// AttachPlayerObjectToPlayer is `AttachObjectToPlayer` for a per-player object,
// which stays attached through a spawn.
//
//knight:func objects
func AttachPlayerObjectToPlayer(playerid *player.Player, objectid *bind.PlayerObject, parentid parentPlayer, offset, rotation geom.Vec3) {
	AttachObjectToPlayer(objectid, parentid, offset, rotation)
}

// AttachPlayerObjectToVehicle is `AttachObjectToVehicle` for a per-player
// object.
//
//knight:func objects
func AttachPlayerObjectToVehicle(playerid *player.Player, objectid *bind.PlayerObject, parentid parentVehicle, offset, rotation geom.Vec3) {
	AttachObjectToVehicle(objectid, parentid, offset, rotation)
}

// OnPlayerObjectMoved runs when an object has reached the target of `MovePlayerObject`.
//
//knight:event objects
func OnPlayerObjectMoved(w *world.World) *event.List[func(playerid *player.Player, objectid *bind.PlayerObject)] {
	return &w.Objects.OwnMoved
}
