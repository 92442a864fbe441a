package objects

import (
	"knight/internal/machine/event"
	"knight/internal/samp/geom"
	"knight/internal/world"
	"knight/internal/world/object"
	"knight/internal/world/player"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/effect"
	"knight/scripting/internal/vm"
)

// The state of an edit: cancelled, saved, or still going on.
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

// SelectObject gives the player a mouse cursor to click on objects, until `CancelEdit`
// or an edit starts.
//
//knight:func objects alias=BeginObjectSelecting
func SelectObject(s *vm.Script, w *world.World, playerid *player.Player) {
	s.Affect(playerid, effect.Editor, 0, true)
	w.Objects.Select(playerid)
}

// EditObject lets the player move and turn an object with the mouse. Only that player
// sees the change, until the script applies what `OnPlayerEditObject` reports.
//
//knight:func objects alias=BeginObjectEditing
func EditObject(s *vm.Script, w *world.World, playerid *player.Player, objectid *object.Object) {
	s.Affect(playerid, effect.Editor, 0, true)
	w.Objects.Edit(playerid, objectid)
}

// EditPlayerObject works like `EditObject`, for a per-player object.
//
//knight:func objects alias=BeginPlayerObjectEditing
func EditPlayerObject(s *vm.Script, w *world.World, playerid *player.Player, objectid *bind.PlayerObject) {
	s.Affect(playerid, effect.Editor, 0, true)
	w.Objects.Edit(playerid, objectid)
}

// CancelEdit ends the player's object selection or editing.
//
//knight:func objects alias=EndObjectEditing
func CancelEdit(s *vm.Script, w *world.World, playerid *player.Player) {
	s.Affect(playerid, effect.Editor, 0, false)
	w.Objects.CancelEdit(playerid)
}

// OnPlayerSelectObject runs when a player clicks on an object after
// `SelectObject`. `type` is one of `SELECT_OBJECT_*`.
//
//knight:event objects
func OnPlayerSelectObject(w *world.World) *event.List[func(playerid *player.Player, type_ int, objectid *object.Object, modelid int32, f geom.Vec3)] {
	return &w.Objects.Selected
}

// OnPlayerEditObject runs while a player drags an object, and when they save or
// cancel. `response` is one of `EDIT_RESPONSE_*`. `playerobject` is 1 for a per-player
// object, otherwise 0.
//
//knight:event objects
func OnPlayerEditObject(w *world.World) *event.List[func(playerid *player.Player, playerobject int, objectid *object.Object, response int, f, fRot geom.Vec3)] {
	return &w.Objects.Edited
}
