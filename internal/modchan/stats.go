package modchan

import (
	"fmt"
	"maps"

	"knight/internal/logging"
	"knight/internal/samp/mod/wire"
	"knight/internal/world/player"
)

// Reason is why a frame was dropped, as scripts and the log name it. A part of
// the channel may declare more, but never makes one from a client's text.
type Reason string

// The reasons that all parts share.
const (
	Accepted   Reason = ""
	Malformed  Reason = "malformed"
	UnknownOp  Reason = "unknown_op"
	NoHello    Reason = "no_hello"
	OverBudget Reason = "budget"
	Invalid    Reason = "invalid"
	Unhandled  Reason = "unhandled"
	MaxSize    Reason = "max_size"
	RateLimit  Reason = "rate_limit"
	QueueFull  Reason = "queue_full"
	// Late is a frame about something that has ended.
	Late Reason = "late"
)

// Stats are the totals since the server started. Received includes what was
// then dropped.
type Stats struct {
	Received, Sent           uint64
	BytesReceived, BytesSent uint64
	Dropped                  map[Reason]uint64
}

// Stats returns a copy of the totals.
func (c *Channel) Stats() Stats {
	stats := c.stats
	stats.Dropped = maps.Clone(stats.Dropped)
	return stats
}

// Count is Drop without the log, for drops that are normal or that the gamemode hears of
// anyway.
func (c *Channel) Count(why Reason) { c.stats.Dropped[why]++ }

// Drop counts a dropped frame, and logs it at a limited rate.
func (c *Channel) Drop(p *player.Player, op wire.Op, why Reason) {
	c.Count(why)
	if ok, skipped := c.limiter.Allow(c.timers.Now()); ok {
		c.log.Warn("mod frame dropped", "op", fmt.Sprintf("0x%02x", op), "reason", why,
			"player", p.ID, "name", p.Name, logging.Skipped(skipped))
	}
}
