package raknet

import "time"

const (
	// Bulk gets two thirds of the message numbers, which is about 1 MB a second.
	bulkRate  = 2000
	bulkBurst = 64
	bulkRetry = 10 * time.Millisecond
	// However much sync there is, a bulk message leaves at this interval, or a blob would end as stalled.
	bulkTrickle = 25 * time.Millisecond

	// A slow path queues whatever it is given, and everything else waits in that
	// queue too. So bulk backs off once it adds this much to the round trip,
	// which allows for a peer that acks on its next tick.
	bulkDelay     = ackDelay + 20*time.Millisecond
	minBulkWindow = 4 << 10
)

// BulkBacklog is how many bytes of bulk messages have yet to leave.
func (c *Conn) BulkBacklog() int { return c.out.bulk.bytes }

// sendBulk goes last in a flush, and leaves numbers for the next one's sync.
func (o *outbox) sendBulk(now time.Time, p *packer) {
	for n := &o.numbers; o.bulkMayLeave(now) && n.hasBulkRoom(); {
		n.bulk, n.lastBulk = n.bulk+1, n.age
		o.sendNext(now, p, &o.bulk)
	}
}

func (n *numbering) hasBulkRoom() bool {
	room := n.unreliableRoom()
	return n.bulk+1 <= bulkBurst && (room > unreliableBurst/2 || (room > 0 && n.age-n.lastBulk >= bulkTrickle))
}

// bulkMayLeave reports whether bulk waits, and the path has room for it.
func (o *outbox) bulkMayLeave(now time.Time) bool {
	f := &o.flight
	return o.bulk.waiting.len > 0 && o.prompt.waiting.len == 0 && f.hasRoom(now) &&
		f.load < f.window && f.bulkLoad < minBulkWindow+f.bulkExtra && f.sent.len < maxFlight/2
}

func (f *flight) bulkAcked(at time.Time, m *sentMessage) {
	cost := windowCost(&m.Message)
	f.bulkLoad -= cost
	switch {
	case m.resends > 0: // its round trip is unknown
	case at.Sub(m.first) > f.fastest+bulkDelay:
		f.bulkExtra = max(f.bulkExtra-cost/2, 0)
	default:
		f.bulkExtra = min(f.bulkExtra+cost/2, maxWindow)
	}
}
