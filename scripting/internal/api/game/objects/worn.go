package objects

import (
	"knight/internal/machine/event"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world"
	"knight/internal/world/player"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/effect"
	"knight/scripting/internal/vm"
)

// MAX_PLAYER_ATTACHED_OBJECTS is the number of slots for what a player wears.
//
//knight:const objects
const (
	MAX_PLAYER_ATTACHED_OBJECTS = 10
)

// wornModel is 0 for none.
type wornModel ObjectModel

//knight:arg ObjectModel
func argWornModel(a vm.Arg) wornModel {
	if bind.ArgInt(a) == -1 {
		return 0
	}
	return wornModel(ArgObjectModel(a))
}

// SetPlayerAttachedObject attaches a model to one of the player's bones, such as 2 for
// the head or 6 for the right hand, until their next spawn. It does not use up an
// object id. A model or a bone of 0 or -1 empties the slot. It returns `false` unless
// `index`, the slot, is from 0 to 9.
//
//knight:func objects
//knight:default offset=0 rotation=0 scale=1 materialColour1=0 materialColour2=0
//knight:range bone=-1..18
func SetPlayerAttachedObject(s *vm.Script, w *world.World, playerid *player.Player, index int, modelid wornModel, bone int,
	offset, rotation, scale geom.Vec3, materialColour1, materialColour2 ARGB,
) bool {
	if modelid == 0 || bone <= 0 {
		return RemovePlayerAttachedObject(s, w, playerid, index)
	}
	worn := w.Objects.Wear(playerid, index, protocol.Attachment{
		Model: int32(modelid), Bone: uint32(bone), Offset: offset, Rot: rotation, Scale: scale,
		Colour1: uint32(materialColour1), Colour2: uint32(materialColour2),
	})
	s.Affect(playerid, effect.WornObject, index, worn)
	return worn
}

// RemovePlayerAttachedObject empties one of the player's slots for attached objects.
//
//knight:func objects
func RemovePlayerAttachedObject(s *vm.Script, w *world.World, playerid *player.Player, index int) bool {
	s.Affect(playerid, effect.WornObject, index, false)
	return w.Objects.Wear(playerid, index, protocol.Attachment{})
}

// IsPlayerAttachedObjectSlotUsed returns whether the player has an attached object in a slot.
//
//knight:func objects
func IsPlayerAttachedObjectSlotUsed(w *world.World, playerid *player.Player, index int) bool {
	return w.Objects.Wears(playerid, index)
}

// EditAttachedObject lets the player adjust the attached object in a slot. It returns
// `false` if the slot is empty.
//
//knight:func objects
func EditAttachedObject(s *vm.Script, w *world.World, playerid *player.Player, index int) bool {
	s.Affect(playerid, effect.Editor, 0, true)
	return w.Objects.EditWorn(playerid, index)
}

// OnPlayerEditAttachedObject runs when a player finishes `EditAttachedObject`.
// `response` is 1 if they saved, otherwise 0. Other players see the change once the
// script passes it to `SetPlayerAttachedObject`.
//
//knight:event objects
func OnPlayerEditAttachedObject(w *world.World) *event.List[func(playerid *player.Player, response, index int, modelid int32, boneid int, fOffset, fRot, fScale geom.Vec3)] {
	return &w.Objects.WornEdited
}
