package screen

import (
	"knight/internal/machine/event"
	"knight/internal/samp/protocol"
	"knight/internal/world"
	"knight/internal/world/player"
	"knight/scripting/internal/api/bind"
)

// SendClientMessage adds text to the player's chat box. `{RRGGBB}` in the text changes
// the colour. Text that is too long for one line, or has newlines, is shown as several
// lines. A `%` is shown as `#`, because it can crash the client.
//
//knight:func chat
func SendClientMessage(w *world.World, playerid *player.Player, colour protocol.Colour, text string) {
	w.Chat.Tell(playerid, colour, text)
}

// SendClientMessageToAll works like `SendClientMessage`, for every player.
//
//knight:func chat
func SendClientMessageToAll(w *world.World, colour protocol.Colour, text string) {
	w.Chat.Announce(colour, text)
}

// SendPlayerMessageToPlayer shows the player a chat line as if `senderid` had said it.
//
//knight:func chat
func SendPlayerMessageToPlayer(w *world.World, playerid, senderid *player.Player, text string) {
	w.Chat.Quote(player.Only(playerid), senderid, text)
}

// SendPlayerMessageToAll shows everyone text as if `senderid` had said it.
//
//knight:func chat
func SendPlayerMessageToAll(w *world.World, senderid *player.Player, text string) {
	w.Chat.Quote(w.Players.All(), senderid, text)
}

// LimitGlobalChatRadius limits chat to the players within `chatRadius` metres of the
// speaker. Call it while the gamemode loads.
//
//knight:func chat
func LimitGlobalChatRadius(w *world.World, chatRadius bind.Unlimited) { w.Chat.LimitRadius(chatRadius) }

// OnPlayerText runs when a player says something in chat, before anyone sees it. In
// `text`, each `%` and the `~` of `~k` are replaced by `#`, and a colour code by a
// space.
//
//knight:event chat rule=refuse
func OnPlayerText(w *world.World) *event.List[func(playerid *player.Player, text string) bool] {
	return &w.Chat.Said
}

// OnPlayerCommandText runs when a player types a command. `cmdtext` starts with the
// `/`. If no handler handles it, the commands of `Command` are tried. If none matches,
// the player is told that the command is unknown.
//
//knight:event chat rule=claim
func OnPlayerCommandText(w *world.World) *event.List[func(playerid *player.Player, cmdtext string) bool] {
	return &w.Chat.Commanded
}
