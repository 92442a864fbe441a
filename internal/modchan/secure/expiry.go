package secure

import (
	"time"

	"knight/internal/modchan"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// clockCheck is how often an expiry is compared with the system clock, which may have been
// set.
const clockCheck = time.Minute

// Expiry returns when the player's latest token expires, or zero if they have shown none.
func (c *Channel) Expiry(p *player.Player) time.Time { return c.peers.Of(p).expires }

// watchExpiry ends the session at its token's expiry, also while a gamemode loads.
func (c *Channel) watchExpiry(p *player.Player) {
	peer := c.peers.Of(p)
	peer.expiryTimer.Stop()
	if peer.expires.IsZero() {
		return
	}
	peer.expiryTimer = c.background.After(min(peer.expires.Sub(c.background.Now()), clockCheck), func() {
		c.endIfExpired(p, c.background.Now())
		if p.Secure {
			c.watchExpiry(p)
		}
	})
}

// endIfExpired drops the identity of an expired token. The keys stay in use, so that the
// traffic stays encrypted.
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

// tellIfExpired tells a mod that its session has expired. It also runs when a mod starts,
// which may have missed the notice.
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
