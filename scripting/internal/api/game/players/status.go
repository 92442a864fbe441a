package players

import (
	"knight/internal/samp/protocol"
	"knight/internal/world"
	"knight/internal/world/animation"
	"knight/internal/world/player"
	"knight/scripting/internal/api/bind"
)

// SetPlayerHealth sets the player's health. 100 is a full bar, 0 kills them, and
// with `Infinity` no damage does.
//
//knight:func status
func SetPlayerHealth(playerid *player.Player, health bind.Unlimited) {
	playerid.Send(&protocol.SetPlayerHealth{Health: health})
}

// GetPlayerHealth returns his health as his client last reported it, in whole
// points up to 255.
//
//knight:func status
func GetPlayerHealth(w *world.World, playerid *player.Player) float32 {
	return w.Avatars.Of(playerid).Health
}

// SetPlayerArmour sets his armour. 100 is a full bar.
//
//knight:func status
func SetPlayerArmour(playerid *player.Player, armour bind.Unlimited) {
	playerid.Send(&protocol.SetPlayerArmour{Armour: armour})
}

// GetPlayerArmour returns his armour as his client last reported it, in whole
// points up to 255.
//
//knight:func status
func GetPlayerArmour(w *world.World, playerid *player.Player) float32 {
	return w.Avatars.Of(playerid).Armour
}

// GivePlayerMoney adds to his cash, or takes from it if negative.
//
//knight:func status
func GivePlayerMoney(w *world.World, playerid *player.Player, money int32) {
	w.Status.GiveMoney(playerid, money)
}

// ResetPlayerMoney sets his cash to 0.
//
//knight:func status
func ResetPlayerMoney(w *world.World, playerid *player.Player) { w.Status.ResetMoney(playerid) }

// GetPlayerMoney returns his cash. His client reports it and can lie, so keep
// what matters in the gamemode.
//
//knight:func status
func GetPlayerMoney(w *world.World, playerid *player.Player) int32 {
	return w.Status.Of(playerid).Money
}

// SetPlayerScore sets the number beside his name on the scoreboard.
//
//knight:func status
func SetPlayerScore(w *world.World, playerid *player.Player, score int32) {
	w.Scoreboard.SetScore(playerid, score)
}

// GetPlayerScore returns his score.
//
//knight:func status
func GetPlayerScore(w *world.World, playerid *player.Player) int32 {
	return w.Scoreboard.Score(playerid)
}

// SetPlayerWantedLevel shows him up to six stars.
//
//knight:func status
func SetPlayerWantedLevel(w *world.World, playerid *player.Player, level int32) {
	w.Status.SetWanted(playerid, level)
}

// GetPlayerWantedLevel returns the level that was set, also one over six.
//
//knight:func status
func GetPlayerWantedLevel(w *world.World, playerid *player.Player) int32 {
	return w.Status.Of(playerid).Wanted
}

// SetPlayerDrunkLevel makes his view and his steering sway while the level is
// over 2000. It falls by one with each frame.
//
//knight:func status
func SetPlayerDrunkLevel(w *world.World, playerid *player.Player, level int32) {
	w.Status.SetDrunk(playerid, level)
}

// GetPlayerDrunkLevel returns his drunk level.
//
//knight:func status
func GetPlayerDrunkLevel(w *world.World, playerid *player.Player) int32 {
	return w.Status.Of(playerid).Drunk
}

// SetPlayerTeam puts the player in a team from 0 to 254, or `NO_TEAM`. Members of
// a team cannot hurt each other. Of another number, clients get the low byte.
//
//knight:func status
func SetPlayerTeam(w *world.World, playerid *player.Player, teamid int32) {
	w.Avatars.SetTeam(playerid, uint8(teamid))
	w.Avatars.Of(playerid).Team = teamid
}

// GetPlayerTeam returns the team that was set, or `NO_TEAM`.
//
//knight:func status
func GetPlayerTeam(w *world.World, playerid *player.Player) int32 {
	return w.Avatars.Of(playerid).Team
}

// SetPlayerSkin changes the player's character model until the next spawn. For a
// player who is dying, or whom the script has just spawned, it applies at that spawn.
//
//knight:func status
func SetPlayerSkin(w *world.World, playerid *player.Player, skinid SkinID) bool {
	deferred := w.Classes.DeferSkin(playerid, int32(skinid))
	if deferred {
		return true
	}
	// A client cannot change the model of someone who sits.
	v, seat := w.Vehicles.Of(playerid)
	if v != nil {
		w.Animations.Clear(playerid, animation.Self)
	}
	// A change freezes a player who crouches, and one who climbs in or out can crash those who see it.
	switch w.Avatars.Of(playerid).Gait.SpecialAction {
	case SPECIAL_ACTION_DUCK, SPECIAL_ACTION_ENTER_VEHICLE, SPECIAL_ACTION_EXIT_VEHICLE:
		w.Animations.Clear(playerid, animation.All)
	}
	w.Avatars.SetSkin(playerid, int32(skinid))
	if v != nil {
		playerid.Send(&protocol.PutPlayerInVehicle{Vehicle: v.Wire(), Seat: uint8(seat)})
	}
	return true
}

// GetPlayerSkin returns his character model.
//
//knight:func status
func GetPlayerSkin(w *world.World, playerid *player.Player) int32 {
	return w.Avatars.Of(playerid).Look.Skin
}

// SetPlayerColor colours his name and his dot on the radar for everyone. An
// alpha of 0 hides the dot.
//
//knight:func status alias=SetPlayerColour
func SetPlayerColor(w *world.World, playerid *player.Player, colour protocol.Colour) {
	w.Scoreboard.SetColour(playerid, colour)
}

// GetPlayerColor returns his colour.
//
//knight:func status alias=GetPlayerColour
func GetPlayerColor(w *world.World, playerid *player.Player) protocol.Colour {
	return w.Scoreboard.Colour(playerid)
}

// SetPlayerMarkerForPlayer gives the target another colour in this one player's
// eyes, until the target's next `SetPlayerColor`.
//
//knight:func status
func SetPlayerMarkerForPlayer(w *world.World, playerid, targetid *player.Player, colour protocol.Colour) {
	w.Scoreboard.SetColourFor(playerid, targetid, colour)
}

// ShowPlayerNameTagForPlayer shows or hides the name over the target's head for
// this one player. Repeat it in `OnPlayerStreamIn` to make it last.
//
//knight:func status
func ShowPlayerNameTagForPlayer(playerid, targetid *player.Player, show bool) {
	playerid.Send(&protocol.ShowNameTag{Player: targetid.Wire(), Show: show})
}
