package api

import (
	"knight/internal/event"
	"knight/internal/protocol"
	"knight/internal/world"
	"knight/internal/world/player"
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

// OnPlayerText runs when a player says something, before anyone sees it. In
// what he typed, `%` and the `~` of `~k` have become `#`, and a colour code a space.
//
//knight:event chat rule=refuse
func OnPlayerText(w *world.World) *event.List[func(playerid *player.Player, text string) bool] {
	return &w.Chat.Said
}

// OnPlayerCommandText runs when a player types a command. `cmdtext` starts
// with its `/`. If nothing handles it, he is told that it is unknown.
//
//knight:event chat rule=claim
func OnPlayerCommandText(w *world.World) *event.List[func(playerid *player.Player, cmdtext string) bool] {
	return &w.Chat.Commanded
}
