package secure

import (
	"slices"

	"knight/internal/modchan"
	"knight/internal/samp/mod/wire"
	"knight/internal/world/player"
)

// LeavesPlain implements [modchan.Sealer]. Only the secure mod can put an id on this list.
// If another mod's hello could, a forged one would make the server send secrets unencrypted.
func (c *Channel) LeavesPlain(p *player.Player, id uint8) bool {
	return slices.Contains(c.peers.Of(p).plain, id)
}

func (c *Channel) takePlain(in modchan.Incoming, f *wire.SecurePlain) modchan.Reason {
	if !in.Sealed {
		return modchan.NotSecure
	}
	c.peers.Of(in.Player).plain = f.IDs
	c.announcePlain(in.Player)
	return modchan.Accepted
}

func (c *Channel) announcePlain(p *player.Player) {
	for fn := range c.PlainChanged.All() {
		fn(p)
	}
}
