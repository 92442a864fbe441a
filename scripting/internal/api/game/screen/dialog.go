package screen

import (
	"knight/internal/machine/event"
	"knight/internal/world"
	"knight/internal/world/dialog"
	"knight/internal/world/player"
	"knight/scripting/internal/vm"
)

// The styles of a dialog.
//
//knight:const dialogs
const (
	DIALOG_STYLE_MSGBOX          = 0
	DIALOG_STYLE_INPUT           = 1
	DIALOG_STYLE_LIST            = 2
	DIALOG_STYLE_PASSWORD        = 3
	DIALOG_STYLE_TABLIST         = 4
	DIALOG_STYLE_TABLIST_HEADERS = 5
)

// What `GetPlayerDialogID` returns for no dialog, and for one of `ShowDialog`.
//
//knight:const dialogs
const (
	INVALID_DIALOG_ID = dialog.None
	AWAITED_DIALOG_ID = dialog.Awaited
)

// ShowPlayerDialog opens a dialog in place of any other; `OnDialogResponse` gets
// the answer. In a list, `\n` ends a row and `\t` a column. An empty `button2` is
// not shown. Text that is too long is cut. A negative `dialogid` closes his dialog.
//
//knight:func dialogs
//knight:range dialogid=-32768..32767
//knight:ts style DialogStyle
func ShowPlayerDialog(w *world.World, playerid *player.Player, dialogid int, style vm.Arg, title, body, button1, button2 string) {
	if dialogid < 0 {
		w.Dialogs.Hide(playerid)
		return
	}
	w.Dialogs.Show(playerid, dialogid, dialog.Form{Style: argDialogStyle(style), Title: title, Body: body, Button1: button1, Button2: button2})
}

// HidePlayerDialog closes his dialog, and returns whether he had one.
//
//knight:func dialogs
func HidePlayerDialog(w *world.World, playerid *player.Player) bool { return w.Dialogs.Hide(playerid) }

// GetPlayerDialogID returns the id of the dialog that he has open,
// `AWAITED_DIALOG_ID` if it is one of `ShowDialog`, or `INVALID_DIALOG_ID`.
//
//knight:func dialogs alias=GetPlayerDialog
func GetPlayerDialogID(w *world.World, playerid *player.Player) int {
	return w.Dialogs.Current(playerid)
}

// OnDialogResponse runs when a player answers a dialog of `ShowPlayerDialog`.
// `response` is 1 for the left button, else 0. `listitem` is the chosen row, or -1.
// `inputtext` is what he typed, unchanged, or the server's own text of the row:
// its first column, without colours.
//
//knight:event dialogs
func OnDialogResponse(w *world.World) *event.List[func(playerid *player.Player, dialogid, response, listitem int, inputtext string)] {
	return &w.Dialogs.Answered
}
