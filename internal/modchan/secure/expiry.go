package secure

import (
	"time"

	"knight/internal/modchan"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// clockCheck is the longest that an expiry goes by a system clock that has been set since.
const clockCheck = time.Minute

// Expiry is that of the player's latest token, or zero if they have shown none.
func (c *Channel) Expiry(p *player.Player) time.Time { return c.peers.Of(p).expires }

// watchExpiry ends the session at its token's expiry, also while a gamemode loads.
func (c *Channel) watchExpiry(p *player.Player) {
	peer := c.peers.Of(p)
	peer.watch.Stop()
	if peer.expires.IsZero() {
		return
	}
	peer.watch = c.background.After(min(peer.expires.Sub(c.background.Now()), clockCheck), func() {
		c.endIfExpired(p, c.background.Now())
		if p.Secure {
			c.watchExpiry(p)
		}
	})
}

// endIfExpired takes back what the token proved. The keys stay in use, so that
// nothing turns plain.
func (c *Channel) endIfExpired(p *player.Player, now time.Time) {
	peer := c.peers.Of(p)
	if !p.Secure || peer.expires.IsZero() || now.Before(peer.expires) {
		return
	}
	p.Secure, p.Identity = false, ""
	c.log.Info("secure session expired", "player", p.ID, "name", p.Name, "identity", peer.identity)
	if m := c.mods.Named(p, peer.mod.Name); m != nil {
		c.tellIfExpired(m)
	}
	c.announceExpiry(p)
}

// tellIfExpired also reaches a mod that was out of reach at the time.
func (c *Channel) tellIfExpired(m *modchan.Mod) {
	if !m.Player.Secure && c.Covers(m) {
		c.mods.Send(m, &wire.SecureExpired{}, protocol.Essential)
	}
}

// announceExpiry waits until the gamemode runs.
func (c *Channel) announceExpiry(p *player.Player) {
	peer := c.peers.Of(p)
	peer.announcement.Stop()
	peer.announcement = c.timers.After(0, func() {
		if p.Secure || p.Away() || p.Leaving() {
			return
		}
		for fn := range c.Expired.All() {
			fn(p, peer.identity)
		}
	})
}
