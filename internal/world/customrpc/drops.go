package customrpc

import (
	"time"

	"knight/internal/logging"
	"knight/internal/world/player"
	"knight/rpc"
)

// ReportDrops logs the drops that are due, keeps them for [RPCs.TellDrop], and returns
// when more will be due. While any wait for TellDrop, new ones are only counted.
func (c *RPCs) ReportDrops(now time.Time) (reported bool, next time.Time) {
	if len(c.pendingDrops) > 0 {
		return false, now
	}
	next = c.Report(now, func(d rpc.Drop) {
		reported = true
		p := c.Owner(d.Peer)
		c.logDrop(p, d)
		if p != nil {
			c.pendingDrops = append(c.pendingDrops, d)
		}
	})
	return reported, next
}

// TellDrop raises Dropped for one drop, so that slow listeners cannot hold the
// loop for all of them. It reports whether there was any.
func (c *RPCs) TellDrop() bool {
	if len(c.pendingDrops) == 0 {
		return false
	}
	d := c.pendingDrops[0]
	c.pendingDrops = c.pendingDrops[1:]
	if len(c.pendingDrops) == 0 {
		c.pendingDrops = nil
	}
	if p := c.Owner(d.Peer); p != nil && !p.Away() {
		for fn := range c.Dropped.All() {
			fn(p, int(d.ID), d.Reason, d.Count)
		}
	}
	return true
}

// Owner is the player behind a peer. It is nil for a peer who has not joined, or has gone.
func (c *RPCs) Owner(peer *rpc.Peer) *player.Player {
	if peer == nil {
		return nil
	}
	if p := c.players.Get(peer.ID); p != nil && p.Session == peer.Session {
		return p
	}
	for _, p := range c.players.Everyone() {
		if p.Session == peer.Session {
			return p
		}
	}
	return nil
}

func (c *RPCs) logDrop(p *player.Player, d rpc.Drop) {
	// The gamemode asked for a veto, so it needs no warning.
	if d.Reason == rpc.Vetoed {
		return
	}
	ok, skipped := c.limiter.Allow(c.timers.Now())
	if !ok {
		return
	}
	attrs := []any{c.variant.idKey, d.ID, "reason", d.Reason, "count", d.Count}
	if p != nil {
		attrs = append(attrs, "player", p.ID, "name", p.Name)
	}
	switch d.Reason {
	case rpc.MaxSize:
		attrs = append(attrs, "size", d.Size, "limit", d.Limit)
	case rpc.Invalid:
		attrs = append(attrs, "size", d.Size)
	case rpc.RateLimit:
		attrs = append(attrs, "limit", d.Limit)
	}
	c.log.Warn(c.variant.dropped, append(attrs, logging.Skipped(skipped))...)
}
