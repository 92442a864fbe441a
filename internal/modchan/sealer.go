package modchan

import (
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// NotSecure is a frame that came in the clear, where only a sealed one counts.
const NotSecure Reason = "not_secure"

// Sealer encrypts the frames of the mods that have completed its handshake.
type Sealer interface {
	Covers(*Mod) bool
	// Holder is the latest mod under the name that made the handshake, or nil. Its slot stays
	// reserved, because the session outlasts the mod and sealed frames carry that slot.
	Holder(*player.Player) *Mod
	// LeavesPlain reports whether the holder has left a custom RPC to the player's other mods.
	LeavesPlain(p *player.Player, id uint8) bool
	// Seal returns a frame that holds the given one encrypted. It is valid until the next call.
	Seal(p *player.Player, frame []byte, how protocol.Delivery) []byte
}

// Secure reports whether a mod has a secure session that has not expired.
func (c *Channel) Secure(m *Mod) bool { return m.Player.Secure && c.Sealer.Covers(m) }

// sealed reports whether a frame travels sealed, as it also does after an expiry.
func (c *Channel) sealed(m *Mod, op wire.Op) bool {
	return m != nil && m.Player.Sealed && op.Sealable() && c.Sealer.Covers(m)
}

// SecureReader returns the running secure mod of a player, if a custom RPC goes to it sealed. Otherwise it returns nil.
func (c *Channel) SecureReader(p *player.Player, id uint8) *Mod {
	if !p.Sealed || c.Sealer.LeavesPlain(p, id) || !c.Sealer.Holder(p).live {
		return nil
	}
	return c.Sealer.Holder(p)
}
