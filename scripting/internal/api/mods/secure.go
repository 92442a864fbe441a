package mods

import (
	"knight/internal/machine/event"
	"knight/internal/modchan/mods"
	"knight/internal/modchan/secure"
	"knight/internal/world/player"
)

// OnPlayerSecure tells that a player's mod has finished a secure handshake.
// `identity` is that of their token, or `null` if they showed none. It runs again
// for each later handshake, and when they are back from a restart.
//
//knight:event secure_channel
func OnPlayerSecure(ms *mods.Mods) *event.List[func(playerid *player.Player, identity secure.Identity)] {
	return &ms.Secure.Secured
}

// OnPlayerTokenExpire tells that a player's secure session has ended, because
// the token for `identity` has expired. Their mod has been asked for a new one,
// and `OnPlayerSecure` follows if it brings that. It runs again when the player
// is back from a restart and has not renewed.
//
//knight:event secure_channel
func OnPlayerTokenExpire(ms *mods.Mods) *event.List[func(playerid *player.Player, identity string)] {
	return &ms.Secure.Expired
}

// IsPlayerSecure returns whether the player has a secure session that has not
// expired. Anyone can get that far: only an identity says who they are.
//
//knight:func secure_channel
func IsPlayerSecure(playerid *player.Player) bool { return playerid.Secure }

// GetPlayerIdentity returns the identity that the player's token proves, or `null`
// if they showed none or it has expired. It never changes to another. To know who
// sent a packet, ask `rpc.identity`.
//
//knight:func secure_channel
func GetPlayerIdentity(playerid *player.Player) (identity string, ok bool) {
	return playerid.Identity, playerid.Identity != ""
}

// GetPlayerTokenExpiry returns when the player's latest token expires or expired,
// on the scale of `Date.now()`, or `null` if they showed none.
//
//knight:func secure_channel
func GetPlayerTokenExpiry(ms *mods.Mods, playerid *player.Player) (expiry uint64, ok bool) {
	expires := ms.Secure.Expiry(playerid)
	return uint64(expires.UnixMilli()), !expires.IsZero()
}
