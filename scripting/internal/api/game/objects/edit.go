package objects

import (
	"knight/internal/machine/event"
	"knight/internal/samp/geom"
	"knight/internal/world"
	"knight/internal/world/object"
	"knight/internal/world/player"
	"knight/scripting/internal/api/bind"
)

// How an edit stands: given up, saved, or still under way.
//
//knight:const objects
const (
	EDIT_RESPONSE_CANCEL = 0
	EDIT_RESPONSE_FINAL  = 1
	EDIT_RESPONSE_UPDATE = 2
)

// The `type` of `OnPlayerSelectObject`.
//
//knight:const objects
const (
	SELECT_OBJECT_GLOBAL_OBJECT = 1
	SELECT_OBJECT_PLAYER_OBJECT = 2
)

// SelectObject gives him a mouse cursor to click on objects with, until
// `CancelEdit` or an edit.
//
//knight:func objects alias=BeginObjectSelecting
func SelectObject(w *world.World, playerid *player.Player) {
	w.Objects.Select(playerid)
}

// EditObject lets him move and turn an object with the mouse. Only he sees that,
// until the script applies what `OnPlayerEditObject` reports.
//
//knight:func objects alias=BeginObjectEditing
func EditObject(w *world.World, playerid *player.Player, objectid *object.Object) {
	w.Objects.Edit(playerid, objectid)
}

// EditPlayerObject is `EditObject` for a per-player object.
//
//knight:func objects alias=BeginPlayerObjectEditing
func EditPlayerObject(w *world.World, playerid *player.Player, objectid *bind.PlayerObject) {
	w.Objects.Edit(playerid, objectid)
}

// CancelEdit ends his selecting or editing.
//
//knight:func objects alias=EndObjectEditing
func CancelEdit(w *world.World, playerid *player.Player) {
	w.Objects.CancelEdit(playerid)
}

// OnPlayerSelectObject runs when a player clicks on an object after
// `SelectObject`. `type` is one of `SELECT_OBJECT_*`.
//
//knight:event objects
func OnPlayerSelectObject(w *world.World) *event.List[func(playerid *player.Player, type_ int, objectid *object.Object, modelid int32, f geom.Vec3)] {
	return &w.Objects.Selected
}

// OnPlayerEditObject runs as a player drags an object, and when he saves or
// gives up; `response` is one of `EDIT_RESPONSE_*`. `playerobject` is 1 for an
// object of his own, else 0.
//
//knight:event objects
func OnPlayerEditObject(w *world.World) *event.List[func(playerid *player.Player, playerobject int, objectid *object.Object, response int, f, fRot geom.Vec3)] {
	return &w.Objects.Edited
}
