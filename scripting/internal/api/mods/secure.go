package mods

import (
	"knight/internal/machine/event"
	"knight/internal/modchan/mods"
	"knight/internal/modchan/secure"
	"knight/internal/world/player"
)

// OnPlayerSecure runs when a player's mod has finished a secure handshake. `identity`
// comes from their token, and is `null` if they showed none. It runs again for each
// later handshake, and when the player is back after a restart.
//
//knight:event secure_channel
func OnPlayerSecure(ms *mods.Mods) *event.List[func(playerid *player.Player, identity secure.Identity)] {
	return &ms.Secure.Secured
}

// OnPlayerTokenExpire runs when a player's secure session has ended because the token
// for `identity` has expired. Their mod has been asked for a new token, and
// `OnPlayerSecure` runs if it sends one. It runs again when the player is back after a
// restart and has not renewed the token.
//
//knight:event secure_channel
func OnPlayerTokenExpire(ms *mods.Mods) *event.List[func(playerid *player.Player, identity string)] {
	return &ms.Secure.Expired
}

// IsPlayerSecure returns whether the player has a secure session that has not expired.
// Anyone can start a secure session: only an identity proves who they are.
//
//knight:func secure_channel
func IsPlayerSecure(playerid *player.Player) bool { return playerid.Secure }

// GetPlayerIdentity returns the identity that the player's token proves, or `null` if
// they showed no token or it has expired. A player's identity never changes to another
// one. To know who sent a packet, use `rpc.identity`.
//
//knight:func secure_channel
func GetPlayerIdentity(playerid *player.Player) (identity string, ok bool) {
	return playerid.Identity, playerid.Identity != ""
}

// GetPlayerTokenExpiry returns the expiry time of the player's latest token, in
// milliseconds like `Date.now()`, or `null` if they showed no token.
//
//knight:func secure_channel
func GetPlayerTokenExpiry(ms *mods.Mods, playerid *player.Player) (expiry uint64, ok bool) {
	expires := ms.Secure.Expiry(playerid)
	return uint64(expires.UnixMilli()), !expires.IsZero()
}
