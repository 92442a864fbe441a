package streaming

import (
	"time"

	"knight/internal/machine/event"
	"knight/internal/samp/geom"
	"knight/internal/world"
	"knight/internal/world/streamer"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/api/game/objects"
	"knight/scripting/internal/vm"
)

// argDynamicObject reads the id of a dynamic object. Ids start at 1.
//
//knight:arg entity DynamicObjectId = number
func argDynamicObject(a vm.Arg) *dynamicObject {
	return a.Script.World.Streamer.Get(streamer.Objects, bind.ArgID(a))
}

// CreateDynamicObject creates a streamed object, and returns its id. Each player has
// the object while they are within `streamdistance` of it. There can be a million.
// `worldid`, `interiorid`, `playerid` and `areaid` limit who sees it, and -1 means no
// limit. It returns `null` if that player or area does not exist. When more objects
// are in range than a client has room for, those with a higher `priority` are shown
// first, and then the nearer ones.
//
//knight:func streamer
//knight:default worldid=-1 interiorid=-1 playerid=-1 streamdistance=300 areaid=-1 priority=0 drawdistance=0
//knight:ts generic <P extends PlayerId = -1>
//knight:ts playerid P
//knight:ts return DynamicId<P>
func CreateDynamicObject(s *vm.Script, modelid objects.ObjectModel, pos, rotation geom.Vec3,
	worldid, interiorid int32, playerid bind.PlainID, streamdistance, drawdistance bind.Unlimited, areaid bind.PlainID, priority int32,
) (id *streamer.Item, ok bool, err error) {
	spec := objects.ObjectSpec(s, modelid, pos, rotation, drawdistance)
	who := audience{worldid, interiorid, playerid, streamdistance, areaid, priority}
	return createDynamic(s, who, spec, func(a streamer.Audience) (*streamer.Item, error) {
		return s.World.Streamer.CreateObject(spec, a)
	})
}

// DestroyDynamicObject removes the object.
//
//knight:func streamer
func DestroyDynamicObject(objectid *dynamicObject) {
	objectid.Destroy()
}

// IsValidDynamicObject returns whether a dynamic object has this id.
//
//knight:func streamer
func IsValidDynamicObject(objectid *dynamicObject) bool {
	return objectid != nil
}

// GetDynamicObjectPos works like `GetObjectPos`, for a dynamic object.
//
//knight:func streamer
func GetDynamicObjectPos(objectid *dynamicObject) geom.Vec3 {
	return objectid.Object().Pos()
}

// SetDynamicObjectPos works like `SetObjectPos`, for a dynamic object.
//
//knight:func streamer
func SetDynamicObjectPos(objectid *dynamicObject, pos geom.Vec3) {
	objectid.Object().SetPos(pos)
}

// GetDynamicObjectRot works like `GetObjectRot`, for a dynamic object.
//
//knight:func streamer
func GetDynamicObjectRot(objectid *dynamicObject) geom.Vec3 {
	return objectid.Object().Rot()
}

// SetDynamicObjectRot works like `SetObjectRot`, for a dynamic object.
//
//knight:func streamer
func SetDynamicObjectRot(objectid *dynamicObject, rotation geom.Vec3) {
	objectid.Object().SetRot(rotation)
}

// MoveDynamicObject works like `MoveObject`, for a dynamic object.
//
//knight:func streamer
//knight:default rotation=-1000
func MoveDynamicObject(objectid *dynamicObject, target geom.Vec3, speed float32, rotation geom.Vec3) int64 {
	return objectid.Object().Move(target, speed, rotation).Round(time.Millisecond).Milliseconds()
}

// StopDynamicObject works like `StopObject`, for a dynamic object.
//
//knight:func streamer
func StopDynamicObject(objectid *dynamicObject) {
	objectid.Object().Stop()
}

// IsDynamicObjectMoving works like `IsObjectMoving`, for a dynamic object.
//
//knight:func streamer
func IsDynamicObjectMoving(objectid *dynamicObject) bool {
	return objectid.Object().Moving()
}

// SetDynamicObjectMaterial works like `SetObjectMaterial`, for a dynamic object.
//
//knight:func streamer
//knight:default materialColour=0
func SetDynamicObjectMaterial(objectid *dynamicObject,
	materialIndex int, modelid objects.MaterialModel, textureLibrary, textureName string, materialColour objects.ARGB,
) bool {
	return objectid.Object().SetMaterial(materialIndex, objects.TextureMaterial(modelid, textureLibrary, textureName, materialColour))
}

// SetDynamicObjectMaterialText works like `SetObjectMaterialText`, for a dynamic
// object. Here `materialIndex` comes before `text`.
//
//knight:func streamer
//knight:default materialSize=90 fontFace="Arial" fontSize=24 bold=true
//knight:default fontColour=0xFFFFFFFF backgroundColour=0 textAlignment=0
//knight:range textAlignment=0..2
func SetDynamicObjectMaterialText(objectid *dynamicObject,
	materialIndex int, text string, materialSize objects.MaterialSize, fontFace string, fontSize objects.FontSize, bold bool,
	fontColour, backgroundColour objects.ARGB, textAlignment uint8,
) bool {
	return objectid.Object().SetMaterial(materialIndex,
		objects.TextMaterial(text, materialSize, fontFace, fontSize, bold, fontColour, backgroundColour, textAlignment))
}

// SetDynamicObjectNoCameraCol works like `SetObjectNoCameraCol`, for a dynamic object.
//
//knight:func streamer
func SetDynamicObjectNoCameraCol(objectid *dynamicObject) {
	objectid.Object().DisableCameraCollision()
}

// OnDynamicObjectMoved runs when an object has reached the target of
// `MoveDynamicObject`, whether or not anyone sees it.
//
//knight:event streamer
func OnDynamicObjectMoved(w *world.World) *event.List[func(objectid *streamer.Item)] {
	return &w.Streamer.ObjectMoved
}
