package simulation

// Invariant: no limit is ever exceeded. Games set them low, so that they are reached.

import (
	"net/netip"
	"time"

	"knight/internal/config"
	"knight/internal/dev/harness"
)

// Those of the handler for limitedID.
const limitedSize, limitedRate = 64, 5

func (g *game) chooseLimits(c *config.Config) {
	c.Server.MaxPlayers = seats - 1 + g.random.IntN(3) // so ids are soon used again
	if g.chance(0.3) {
		return
	}
	c.Limits.PlayersPerAddress = 2 + g.random.IntN(2)
	c.Limits.SendQueue = 128 << 10
	c.Limits.BytesPerSecond = 32 << 10 << g.random.IntN(3)
	c.Mods.BlobsInFlight, c.Mods.BlobMemory = 1+g.random.IntN(2), 60_000
	c.Mods.CallsInFlight = 1 + g.random.IntN(3)
	c.Mods.Streams, c.Mods.StreamsPerPlayer = 4+g.random.IntN(3), 1+g.random.IntN(2)
}

func (g *game) atMost(what string, n, limit int) {
	if n > limit {
		g.failf("%s: %d, and the limit is %d", what, n, limit)
	}
}

// checkLimits runs after every step of any machine.
func (g *game) checkLimits() {
	w := g.World
	if w.Meters.Steps == g.steps {
		return
	}
	g.steps = w.Meters.Steps
	g.atMost("players", w.Players.Headcount(), w.Config.Server.MaxPlayers)
	g.atMost("bytes in blobs", g.Mods.Blobs.Memory(), w.Config.Mods.BlobMemory)
	streams := g.Mods.Streams.All()
	g.atMost("streams", len(streams), w.Config.Mods.Streams)
	for p := range w.Players.All() {
		owned, neighbours := 0, 0
		for _, s := range streams {
			if s.Owner() == p {
				owned++
			}
		}
		g.atMost("streams of one player", owned, w.Config.Mods.StreamsPerPlayer)
		for other := range w.Players.All() {
			if other.Addr().Addr() == p.Addr().Addr() {
				neighbours++
			}
		}
		if limit := w.Config.Limits.PlayersPerAddress; limit > 0 {
			g.atMost("players at one address", neighbours, limit)
		}
	}
}

func (g *game) checkDatagram(from netip.AddrPort, datagram []byte) {
	size := len(datagram)
	if from != harness.Addr {
		size-- // a client's checksum
	}
	g.atMost("bytes in a datagram", size, 548)
}

// checkQueue follows a send that the server has accepted.
func (v *visit) checkQueue() {
	w := v.g.World
	v.g.atMost("bytes queued for one player", w.Players.Get(v.session.id).Conn.Stats().Queued, w.Config.Limits.SendQueue)
}

// limited are a bot's RPCs to a handler with a low max_size and rate_limit.
type limited struct {
	sentAt           []time.Time
	handled          []int
	dropped, highest int
}

func (v *visit) sendLimited() {
	l := &v.delivery.limited
	for range 3 * limitedRate {
		if v.SendRPC(limitedID, payload(len(l.sentAt), limitedSize-3+v.g.random.IntN(5))) == nil {
			l.sentAt = append(l.sentAt, v.g.Net.Now())
		}
	}
}

// handledLimited cannot know when an RPC arrived, only that it was after it was
// sent. That still bounds how many one-second buckets can have opened since.
func (v *visit) handledLimited(number, size int) {
	l := &v.delivery.limited
	v.expectIncrease(&l.highest, number+1)
	l.handled = append(l.handled, number)
	v.g.atMost("bytes in a limited RPC", size, limitedSize)
	for i, earlier := range l.handled {
		buckets := int(v.g.Machine.Now().Sub(l.sentAt[earlier])/time.Second) + 1
		if i > 0 {
			buckets++ // one may have been open
		}
		v.g.atMost("limited RPCs", len(l.handled)-i, buckets*limitedRate)
	}
}
