package api

import (
	"github.com/dop251/goja"

	"knight/internal/event"
	"knight/internal/modchan/secure"
	"knight/internal/world"
	"knight/internal/world/player"
	"knight/scripting/internal/vm"
)

//knight:value string | null
func valueIdentity(s *vm.Script, who secure.Identity) goja.Value {
	if who == "" {
		return goja.Null()
	}
	return valueString(s, string(who))
}

// OnPlayerSecure tells that a player's mod has finished a secure handshake.
// `identity` is that of his token, or `null` if he showed none. It runs again for
// each later handshake of his, and when he is back from a restart.
//
//knight:event secure_channel
func OnPlayerSecure(w *world.World) *event.List[func(playerid *player.Player, identity secure.Identity)] {
	return &w.Secure.Secured
}

// IsPlayerSecure returns whether his custom RPCs are sealed. Anyone can get
// that far: only an identity says who he is.
//
//knight:func secure_channel
func IsPlayerSecure(playerid *player.Player) bool { return playerid.Secure }

// GetPlayerIdentity returns the identity that his token proved, or `null`. Once
// he has one, it stays the same until he leaves. To know who sent a packet, ask
// `rpc.identity`.
//
//knight:func secure_channel
func GetPlayerIdentity(playerid *player.Player) (identity string, ok bool) {
	return playerid.Identity, playerid.Identity != ""
}

// GetPlayerTokenExpiry returns when his latest token expires, on the scale of
// `Date.now()`, or `null` if he showed none. His session does not end then.
//
//knight:func secure_channel
func GetPlayerTokenExpiry(w *world.World, playerid *player.Player) (expiry uint64, ok bool) {
	expires := w.Secure.Expiry(playerid)
	return uint64(expires.UnixMilli()), !expires.IsZero()
}

// Secure is whether the packet came sealed, or will leave so.
//
//knight:get
func (r *RPC) Secure() bool { return r.packet.Secure }

// Identity is who sent a sealed packet, or will get it. It is `null` for a plain
// packet, and for a player who showed no token.
//
//knight:get
func (r *RPC) Identity() secure.Identity { return r.identity }
