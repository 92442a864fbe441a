package api

import (
	"time"

	"github.com/dop251/goja"

	"knight/internal/machine/event"
	"knight/internal/samp/geom"
	"knight/internal/world"
	"knight/internal/world/object"
	"knight/internal/world/player"
	"knight/scripting/internal/vm"
)

// ownObject has its own name so that its id is looked up among the player's.
type ownObject = object.Object

// argOwnObject reads the id of one player's object. No global object has the same.
//
//knight:arg entity PlayerObjectId = number
func argOwnObject(a vm.Arg, owner *player.Player) *ownObject {
	id := argID(a)
	if owner == nil {
		return nil
	}
	return a.Script.World.Objects.GetOwn(owner, id)
}

//knight:value PlayerObjectId
func valueOwnObject(s *vm.Script, o *ownObject) goja.Value { return valueObject(s, o) }

// CreatePlayerObject is `CreateObject` for an object that only he sees, and that
// goes when he leaves. With the global ones he can have 999, or 1999 on 0.3.DL.
//
//knight:func objects
//knight:default drawDistance=0
func CreatePlayerObject(s *vm.Script, playerid *player.Player, modelid objectModel, pos, rotation geom.Vec3, drawDistance unlimited) (*ownObject, error) {
	return createObject(s, playerid, objectSpec(s.World, modelid, pos, rotation, drawDistance))
}

// DestroyPlayerObject removes one of his objects.
//
//knight:func objects
func DestroyPlayerObject(playerid *player.Player, objectid *ownObject) {
	objectid.Destroy()
}

// IsValidPlayerObject returns whether one of his own objects has this id.
//
//knight:func objects
func IsValidPlayerObject(playerid *player.Player, objectid *ownObject) bool {
	return objectid != nil
}

// GetPlayerObjectModel is `GetObjectModel` for a per-player object.
//
//knight:func objects
func GetPlayerObjectModel(playerid *player.Player, objectid *ownObject) int32 {
	return objectid.Model()
}

// GetPlayerObjectPos is `GetObjectPos` for a per-player object.
//
//knight:func objects
func GetPlayerObjectPos(playerid *player.Player, objectid *ownObject) geom.Vec3 {
	return objectid.Pos()
}

// SetPlayerObjectPos is `SetObjectPos` for a per-player object.
//
//knight:func objects
func SetPlayerObjectPos(playerid *player.Player, objectid *ownObject, pos geom.Vec3) {
	objectid.SetPos(pos)
}

// GetPlayerObjectRot is `GetObjectRot` for a per-player object.
//
//knight:func objects
func GetPlayerObjectRot(playerid *player.Player, objectid *ownObject) geom.Vec3 {
	return objectid.Rot()
}

// SetPlayerObjectRot is `SetObjectRot` for a per-player object.
//
//knight:func objects
func SetPlayerObjectRot(playerid *player.Player, objectid *ownObject, rotation geom.Vec3) {
	objectid.SetRot(rotation)
}

// MovePlayerObject is `MoveObject` for a per-player object.
//
//knight:func objects
//knight:default rotation=-1000
func MovePlayerObject(playerid *player.Player, objectid *ownObject, target geom.Vec3, speed float32, rotation geom.Vec3) int64 {
	return objectid.Move(target, speed, rotation).Round(time.Millisecond).Milliseconds()
}

// StopPlayerObject is `StopObject` for a per-player object.
//
//knight:func objects
func StopPlayerObject(playerid *player.Player, objectid *ownObject) {
	objectid.Stop()
}

// IsPlayerObjectMoving is `IsObjectMoving` for a per-player object.
//
//knight:func objects
func IsPlayerObjectMoving(playerid *player.Player, objectid *ownObject) bool {
	return objectid.Moving()
}

// SetPlayerObjectMaterial is `SetObjectMaterial` for a per-player object.
//
//knight:func objects
//knight:default materialColour=0
func SetPlayerObjectMaterial(playerid *player.Player, objectid *ownObject,
	materialIndex int, modelid materialModel, textureLibrary, textureName string, materialColour argb,
) bool {
	return objectid.SetMaterial(materialIndex, textureMaterial(modelid, textureLibrary, textureName, materialColour))
}

// SetPlayerObjectMaterialText is `SetObjectMaterialText` for a per-player
// object.
//
//knight:func objects
//knight:default materialIndex=0 materialSize=90 fontFace="Arial" fontSize=24 bold=true
//knight:default fontColour=0xFFFFFFFF backgroundColour=0 textAlignment=0
//knight:range textAlignment=0..2
func SetPlayerObjectMaterialText(playerid *player.Player, objectid *ownObject,
	text string, materialIndex int, materialSize materialSize, fontFace string, fontSize fontSize, bold bool,
	fontColour, backgroundColour argb, textAlignment uint8,
) bool {
	return objectid.SetMaterial(materialIndex,
		textMaterial(text, materialSize, fontFace, fontSize, bold, fontColour, backgroundColour, textAlignment))
}

// SetPlayerObjectNoCameraCol is `SetObjectNoCameraCol` for a per-player object.
//
//knight:func objects alias=SetPlayerObjectNoCameraCollision
func SetPlayerObjectNoCameraCol(playerid *player.Player, objectid *ownObject) {
	objectid.DisableCameraCollision()
}

// AttachPlayerObjectToPlayer is `AttachObjectToPlayer` for a per-player object,
// which stays attached through a spawn.
//
//knight:func objects
func AttachPlayerObjectToPlayer(playerid *player.Player, objectid *ownObject, parentid parentPlayer, offset, rotation geom.Vec3) {
	AttachObjectToPlayer(objectid, parentid, offset, rotation)
}

// AttachPlayerObjectToVehicle is `AttachObjectToVehicle` for a per-player
// object.
//
//knight:func objects
func AttachPlayerObjectToVehicle(playerid *player.Player, objectid *ownObject, parentid parentVehicle, offset, rotation geom.Vec3) {
	AttachObjectToVehicle(objectid, parentid, offset, rotation)
}

// OnPlayerObjectMoved runs when an object has reached the target of `MovePlayerObject`.
//
//knight:event objects
func OnPlayerObjectMoved(w *world.World) *event.List[func(playerid *player.Player, objectid *ownObject)] {
	return &w.Objects.OwnMoved
}
