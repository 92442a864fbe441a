package screen

import (
	"knight/internal/machine/event"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/world"
	"knight/internal/world/player"
	"knight/internal/world/textdraw"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

type playerTextDraw = textdraw.TextDraw

// argPlayerTextDraw reads the id of one player's textdraw, from 0 to 255.
//
//knight:arg entity PlayerTextDrawId = number
func argPlayerTextDraw(a vm.Arg, owner *player.Player) *playerTextDraw {
	id := bind.ArgID(a)
	if owner == nil {
		return nil
	}
	return a.Script.World.TextDraws.Get(owner, id)
}

// CreatePlayerTextDraw works like `TextDrawCreate`, for a textdraw that only this
// player can see. It is destroyed when they leave.
//
//knight:func textdraws
//knight:ts return PlayerTextDrawId | null
func CreatePlayerTextDraw(s *vm.Script, playerid *player.Player, x, y float32, text string) (int, error) {
	return createTextDraw(s, playerid, geom.Vec2{X: x, Y: y}, text)
}

// PlayerTextDrawDestroy hides and destroys one of the player's textdraws.
//
//knight:func textdraws
func PlayerTextDrawDestroy(playerid *player.Player, textid *playerTextDraw) { textid.Destroy() }

// IsValidPlayerTextDraw returns whether the player has a textdraw with this id.
//
//knight:func textdraws
func IsValidPlayerTextDraw(playerid *player.Player, textid *playerTextDraw) bool {
	return textid != nil
}

// PlayerTextDrawShow shows the player one of their textdraws, with its current style.
//
//knight:func textdraws
func PlayerTextDrawShow(playerid *player.Player, textid *playerTextDraw) {
	textid.Show(player.Only(playerid))
}

// PlayerTextDrawHide hides one of the player's textdraws.
//
//knight:func textdraws
func PlayerTextDrawHide(playerid *player.Player, textid *playerTextDraw) {
	textid.Hide(player.Only(playerid))
}

// PlayerTextDrawSetString works like `TextDrawSetString`, for a per-player textdraw.
//
//knight:func textdraws
func PlayerTextDrawSetString(s *vm.Script, playerid *player.Player, textid *playerTextDraw, text string) {
	TextDrawSetString(s, textid, text)
}

// OnPlayerClickPlayerTextDraw runs when a player clicks one of their own textdraws
// that is shown and selectable.
//
//knight:event textdraws
func OnPlayerClickPlayerTextDraw(w *world.World) *event.List[func(playerid *player.Player, playertextid int)] {
	return &w.TextDraws.ClickedOwn
}

// PlayerTextDrawLetterSize works like `TextDrawLetterSize`, for a per-player textdraw.
//
//knight:func textdraws
func PlayerTextDrawLetterSize(s *vm.Script, playerid *player.Player, textid *playerTextDraw, width, height float32) {
	TextDrawLetterSize(s, textid, width, height)
}

// PlayerTextDrawTextSize works like `TextDrawTextSize`, for a per-player textdraw.
//
//knight:func textdraws
func PlayerTextDrawTextSize(s *vm.Script, playerid *player.Player, textid *playerTextDraw, width, height float32) {
	TextDrawTextSize(s, textid, width, height)
}

// PlayerTextDrawAlignment works like `TextDrawAlignment`, for a per-player textdraw.
//
//knight:func textdraws
func PlayerTextDrawAlignment(s *vm.Script, playerid *player.Player, textid *playerTextDraw, alignment int) {
	TextDrawAlignment(s, textid, alignment)
}

// PlayerTextDrawColor works like `TextDrawColor`, for a per-player textdraw.
//
//knight:func textdraws alias=PlayerTextDrawColour
func PlayerTextDrawColor(s *vm.Script, playerid *player.Player, textid *playerTextDraw, textColor protocol.Colour) {
	TextDrawColor(s, textid, textColor)
}

// PlayerTextDrawUseBox works like `TextDrawUseBox`, for a per-player textdraw.
//
//knight:func textdraws
func PlayerTextDrawUseBox(s *vm.Script, playerid *player.Player, textid *playerTextDraw, boxEnabled bool) {
	TextDrawUseBox(s, textid, boxEnabled)
}

// PlayerTextDrawBoxColor works like `TextDrawBoxColor`, for a per-player textdraw.
//
//knight:func textdraws alias=PlayerTextDrawBoxColour
func PlayerTextDrawBoxColor(s *vm.Script, playerid *player.Player, textid *playerTextDraw, boxColor protocol.Colour) {
	TextDrawBoxColor(s, textid, boxColor)
}

// PlayerTextDrawBackgroundColor works like `TextDrawBackgroundColor`, for a per-player textdraw.
//
//knight:func textdraws alias=PlayerTextDrawBackgroundColour
func PlayerTextDrawBackgroundColor(s *vm.Script, playerid *player.Player, textid *playerTextDraw, backgroundColor protocol.Colour) {
	TextDrawBackgroundColor(s, textid, backgroundColor)
}

// PlayerTextDrawSetShadow works like `TextDrawSetShadow`, for a per-player textdraw.
//
//knight:func textdraws
func PlayerTextDrawSetShadow(s *vm.Script, playerid *player.Player, textid *playerTextDraw, shadowSize int) {
	TextDrawSetShadow(s, textid, shadowSize)
}

// PlayerTextDrawSetOutline works like `TextDrawSetOutline`, for a per-player textdraw.
//
//knight:func textdraws
func PlayerTextDrawSetOutline(s *vm.Script, playerid *player.Player, textid *playerTextDraw, outlineSize int) {
	TextDrawSetOutline(s, textid, outlineSize)
}

// PlayerTextDrawFont works like `TextDrawFont`, for a per-player textdraw.
//
//knight:func textdraws
func PlayerTextDrawFont(s *vm.Script, playerid *player.Player, textid *playerTextDraw, font int) {
	TextDrawFont(s, textid, font)
}

// PlayerTextDrawSetProportional works like `TextDrawSetProportional`, for a per-player textdraw.
//
//knight:func textdraws
func PlayerTextDrawSetProportional(s *vm.Script, playerid *player.Player, textid *playerTextDraw, proportional bool) {
	TextDrawSetProportional(s, textid, proportional)
}

// PlayerTextDrawSetSelectable works like `TextDrawSetSelectable`, for a per-player textdraw.
//
//knight:func textdraws
func PlayerTextDrawSetSelectable(s *vm.Script, playerid *player.Player, textid *playerTextDraw, selectable bool) {
	TextDrawSetSelectable(s, textid, selectable)
}

// PlayerTextDrawSetPreviewModel works like `TextDrawSetPreviewModel`, for a per-player textdraw.
//
//knight:func textdraws
func PlayerTextDrawSetPreviewModel(s *vm.Script, playerid *player.Player, textid *playerTextDraw, model int) {
	TextDrawSetPreviewModel(s, textid, model)
}

// PlayerTextDrawSetPreviewRot works like `TextDrawSetPreviewRot`, for a per-player textdraw.
//
//knight:func textdraws
//knight:default zoom=1
func PlayerTextDrawSetPreviewRot(s *vm.Script, playerid *player.Player, textid *playerTextDraw, rot geom.Vec3, zoom float32) {
	TextDrawSetPreviewRot(s, textid, rot, zoom)
}

// PlayerTextDrawSetPreviewVehCol works like `TextDrawSetPreviewVehCol`, for a
// per-player textdraw.
//
//knight:func textdraws alias=PlayerTextDrawSetPreviewVehicleColours,PlayerTextDrawSetPreviewVehicleColors
func PlayerTextDrawSetPreviewVehCol(s *vm.Script, playerid *player.Player, textid *playerTextDraw, colour1, colour2 int) {
	TextDrawSetPreviewVehCol(s, textid, colour1, colour2)
}
