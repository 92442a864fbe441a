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

// CreatePlayerTextDraw is `TextDrawCreate` for a textdraw that only he can
// see. It goes when he leaves.
//
//knight:func textdraws
//knight:ts return PlayerTextDrawId | null
func CreatePlayerTextDraw(s *vm.Script, playerid *player.Player, x, y float32, text string) (int, error) {
	return createTextDraw(s, playerid, geom.Vec2{X: x, Y: y}, text)
}

// PlayerTextDrawDestroy hides and destroys one of his textdraws.
//
//knight:func textdraws
func PlayerTextDrawDestroy(playerid *player.Player, textid *playerTextDraw) { textid.Destroy() }

// IsValidPlayerTextDraw returns whether he has a textdraw with this id.
//
//knight:func textdraws
func IsValidPlayerTextDraw(playerid *player.Player, textid *playerTextDraw) bool {
	return textid != nil
}

// PlayerTextDrawShow shows him one of his textdraws, as it is styled now.
//
//knight:func textdraws
func PlayerTextDrawShow(playerid *player.Player, textid *playerTextDraw) {
	textid.Show(player.Only(playerid))
}

// PlayerTextDrawHide takes one of his textdraws off his screen.
//
//knight:func textdraws
func PlayerTextDrawHide(playerid *player.Player, textid *playerTextDraw) {
	textid.Hide(player.Only(playerid))
}

// PlayerTextDrawSetString is `TextDrawSetString` for one of his own.
//
//knight:func textdraws
func PlayerTextDrawSetString(s *vm.Script, playerid *player.Player, textid *playerTextDraw, text string) {
	TextDrawSetString(s, textid, text)
}

// OnPlayerClickPlayerTextDraw runs when a player clicks one of his own
// textdraws that is shown and selectable.
//
//knight:event textdraws
func OnPlayerClickPlayerTextDraw(w *world.World) *event.List[func(playerid *player.Player, playertextid int)] {
	return &w.TextDraws.ClickedOwn
}

// PlayerTextDrawLetterSize is `TextDrawLetterSize` for one of his own.
//
//knight:func textdraws
func PlayerTextDrawLetterSize(s *vm.Script, playerid *player.Player, textid *playerTextDraw, width, height float32) {
	TextDrawLetterSize(s, textid, width, height)
}

// PlayerTextDrawTextSize is `TextDrawTextSize` for one of his own.
//
//knight:func textdraws
func PlayerTextDrawTextSize(s *vm.Script, playerid *player.Player, textid *playerTextDraw, width, height float32) {
	TextDrawTextSize(s, textid, width, height)
}

// PlayerTextDrawAlignment is `TextDrawAlignment` for one of his own.
//
//knight:func textdraws
func PlayerTextDrawAlignment(s *vm.Script, playerid *player.Player, textid *playerTextDraw, alignment int) {
	TextDrawAlignment(s, textid, alignment)
}

// PlayerTextDrawColor is `TextDrawColor` for one of his own.
//
//knight:func textdraws alias=PlayerTextDrawColour
func PlayerTextDrawColor(s *vm.Script, playerid *player.Player, textid *playerTextDraw, textColor protocol.Colour) {
	TextDrawColor(s, textid, textColor)
}

// PlayerTextDrawUseBox is `TextDrawUseBox` for one of his own.
//
//knight:func textdraws
func PlayerTextDrawUseBox(s *vm.Script, playerid *player.Player, textid *playerTextDraw, boxEnabled bool) {
	TextDrawUseBox(s, textid, boxEnabled)
}

// PlayerTextDrawBoxColor is `TextDrawBoxColor` for one of his own.
//
//knight:func textdraws alias=PlayerTextDrawBoxColour
func PlayerTextDrawBoxColor(s *vm.Script, playerid *player.Player, textid *playerTextDraw, boxColor protocol.Colour) {
	TextDrawBoxColor(s, textid, boxColor)
}

// PlayerTextDrawBackgroundColor is `TextDrawBackgroundColor` for one of his own.
//
//knight:func textdraws alias=PlayerTextDrawBackgroundColour
func PlayerTextDrawBackgroundColor(s *vm.Script, playerid *player.Player, textid *playerTextDraw, backgroundColor protocol.Colour) {
	TextDrawBackgroundColor(s, textid, backgroundColor)
}

// PlayerTextDrawSetShadow is `TextDrawSetShadow` for one of his own.
//
//knight:func textdraws
func PlayerTextDrawSetShadow(s *vm.Script, playerid *player.Player, textid *playerTextDraw, shadowSize int) {
	TextDrawSetShadow(s, textid, shadowSize)
}

// PlayerTextDrawSetOutline is `TextDrawSetOutline` for one of his own.
//
//knight:func textdraws
func PlayerTextDrawSetOutline(s *vm.Script, playerid *player.Player, textid *playerTextDraw, outlineSize int) {
	TextDrawSetOutline(s, textid, outlineSize)
}

// PlayerTextDrawFont is `TextDrawFont` for one of his own.
//
//knight:func textdraws
func PlayerTextDrawFont(s *vm.Script, playerid *player.Player, textid *playerTextDraw, font int) {
	TextDrawFont(s, textid, font)
}

// PlayerTextDrawSetProportional is `TextDrawSetProportional` for one of his own.
//
//knight:func textdraws
func PlayerTextDrawSetProportional(s *vm.Script, playerid *player.Player, textid *playerTextDraw, proportional bool) {
	TextDrawSetProportional(s, textid, proportional)
}

// PlayerTextDrawSetSelectable is `TextDrawSetSelectable` for one of his own.
//
//knight:func textdraws
func PlayerTextDrawSetSelectable(s *vm.Script, playerid *player.Player, textid *playerTextDraw, selectable bool) {
	TextDrawSetSelectable(s, textid, selectable)
}

// PlayerTextDrawSetPreviewModel is `TextDrawSetPreviewModel` for one of his own.
//
//knight:func textdraws
func PlayerTextDrawSetPreviewModel(s *vm.Script, playerid *player.Player, textid *playerTextDraw, model int) {
	TextDrawSetPreviewModel(s, textid, model)
}

// PlayerTextDrawSetPreviewRot is `TextDrawSetPreviewRot` for one of his own.
//
//knight:func textdraws
//knight:default zoom=1
func PlayerTextDrawSetPreviewRot(s *vm.Script, playerid *player.Player, textid *playerTextDraw, rot geom.Vec3, zoom float32) {
	TextDrawSetPreviewRot(s, textid, rot, zoom)
}

// PlayerTextDrawSetPreviewVehCol is `TextDrawSetPreviewVehCol` for one of his own.
//
//knight:func textdraws alias=PlayerTextDrawSetPreviewVehicleColours,PlayerTextDrawSetPreviewVehicleColors
func PlayerTextDrawSetPreviewVehCol(s *vm.Script, playerid *player.Player, textid *playerTextDraw, colour1, colour2 int) {
	TextDrawSetPreviewVehCol(s, textid, colour1, colour2)
}
