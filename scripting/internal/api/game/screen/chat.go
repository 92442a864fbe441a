package screen

import (
	"knight/internal/machine/event"
	"knight/internal/samp/protocol"
	"knight/internal/world"
	"knight/internal/world/player"
	"knight/scripting/internal/api/bind"
)

// SendClientMessage adds text to his chat box. `{RRGGBB}` in it changes the
// colour. Text that is too long for a line, or has newlines, takes several.
// A `%` is shown as `#`, since it can crash the client.
//
//knight:func chat
func SendClientMessage(w *world.World, playerid *player.Player, colour protocol.Colour, text string) {
	w.Chat.Tell(playerid, colour, text)
}

// SendClientMessageToAll is `SendClientMessage` for every player.
//
//knight:func chat
func SendClientMessageToAll(w *world.World, colour protocol.Colour, text string) {
	w.Chat.Announce(colour, text)
}

// SendPlayerMessageToPlayer shows him text as if `senderid` had said it.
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

// LimitGlobalChatRadius lets only those within `chatRadius` metres read what a
// player says. Call it while loading.
//
//knight:func chat
func LimitGlobalChatRadius(w *world.World, chatRadius bind.Unlimited) { w.Chat.LimitRadius(chatRadius) }

// OnPlayerText runs when a player says something, before anyone sees it. In
// what he typed, `%` and the `~` of `~k` have become `#`, and a colour code a space.
//
//knight:event chat rule=refuse
func OnPlayerText(w *world.World) *event.List[func(playerid *player.Player, text string) bool] {
	return &w.Chat.Said
}

// OnPlayerCommandText runs when a player types a command. `cmdtext` starts
// with its `/`. If no handler takes it, it goes to `Command`, and failing
// that he is told that it is unknown.
//
//knight:event chat rule=claim
func OnPlayerCommandText(w *world.World) *event.List[func(playerid *player.Player, cmdtext string) bool] {
	return &w.Chat.Commanded
}
